package dev.lagbench.games.kart;

import dev.lagbench.game.Angles;
import dev.lagbench.game.Arguments;
import dev.lagbench.game.CommandField;
import dev.lagbench.game.Crowd;
import dev.lagbench.game.Declarations;
import dev.lagbench.game.Field;
import dev.lagbench.game.Rule;
import dev.lagbench.game.State;
import dev.lagbench.game.Step;
import dev.lagbench.game.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How a walker gets into a parked kart, rides along with it, and gets out. */
final class Riding {
    private static final double REACH = 3;
    private static final double STEP_ASIDE = 1.5;
    private static final Verdict NO_KART = Verdict.refused("no_kart");
    private static final Verdict OUT_OF_RANGE = Verdict.refused("out_of_range");
    private static final Verdict DRIVING = Verdict.refused("driving");
    private static final CommandField KART = CommandField.optionalEntity("kart").filledByRule();

    private final Field riding;
    private final Field velocity;
    private final Field yaw;
    private final Field onFoot;

    Riding(Declarations declare, Field velocity, Field yaw, Field onFoot) {
        this.riding = declare.motion(Field.exact("riding"));
        this.velocity = velocity;
        this.yaw = yaw;
        this.onFoot = onFoot;
        declare.command("enter", new Enter(), List.of(NO_KART.reason(), OUT_OF_RANGE.reason(), DRIVING.reason()));
        declare.command("exit", new Exit(), List.of());
    }

    boolean rides(State body) {
        return body.is(riding);
    }

    /** Keeps a walker on their kart, or sets them down to its left once it is gone. Says whether it did either. */
    boolean carry(State walker, Step step) {
        SortedMap<Integer, State> karts = step.controlled();
        if (karts.isEmpty() && !rides(walker)) {
            return false;
        }
        if (karts.isEmpty()) {
            walker.move(-STEP_ASIDE * Angles.cos(walker.get(yaw)), 0, STEP_ASIDE * Angles.sin(walker.get(yaw)));
            walker.set(velocity, 0, 0, 0);
        } else {
            State kart = karts.values().iterator().next();
            Stream.of(Field.POSITION, velocity, yaw).forEach(field -> walker.copyFrom(kart, field));
        }
        walker.set(riding, !karts.isEmpty());
        return true;
    }

    /** It takes a kart from its driver too. */
    private final class Enter implements Rule {
        @Override
        public List<CommandField> fields() {
            return List.of(KART);
        }

        @Override
        public Arguments fill(Arguments given, State me, Step step) {
            Crowd crowd = step.players();
            return IntStream.range(crowd.players(), crowd.size())
                    .boxed()
                    .filter(kart -> crowd.get(kart) != null)
                    .min(Comparator.comparingDouble(kart -> distance(me, kart, step)))
                    .map(kart -> given.with(KART, kart))
                    .orElse(given);
        }

        @Override
        public Verdict check(State me, Step step) {
            int kart = step.arguments().entity(KART);
            if (!me.is(onFoot) || !step.controlled().isEmpty()) {
                return DRIVING;
            }
            if (kart < step.players().players()) {
                return NO_KART;
            }
            return distance(me, kart, step) > REACH ? OUT_OF_RANGE : Verdict.ACCEPTED;
        }

        @Override
        public void apply(State me, Step step) {
            int kart = step.arguments().entity(KART);
            if (step.authoritative() && kart >= step.players().players()) {
                step.control(kart, step.player());
            }
        }
    }

    private static double distance(State me, int kart, Step step) {
        return Field.POSITION.distance(me, Objects.requireNonNull(step.players().get(kart)));
    }

    private static final class Exit implements Rule {
        @Override
        public List<CommandField> fields() {
            return List.of(CommandField.through("kart"));
        }

        @Override
        public Verdict check(State kart, Step step) {
            return Verdict.ACCEPTED;
        }

        @Override
        public void apply(State kart, Step step) {
            if (step.authoritative()) {
                step.control(step.entity(), Step.NOBODY);
            }
        }
    }
}

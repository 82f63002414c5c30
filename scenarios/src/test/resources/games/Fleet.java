import dev.lagbench.game.*;
import dev.lagbench.settings.*;
import java.util.List;
import java.util.Optional;

/** Has commands with fields, entities, a timed button and a streamed field. fleet.mjs and fleet.py are its twins. */
public final class Fleet implements GameType {
    private static final CommandField SLOT = CommandField.integer("slot", 1, 3);
    private static final CommandField SIDE = CommandField.oneOf("side", List.of("left", "right"));
    private static final CommandField AIM = CommandField.vector("aim").filledByRule();
    private static final CommandField ALLIES = CommandField.entities("allies", 2);
    private static final CommandField DRONE = CommandField.entity("drone");
    private static final CommandField GUESS = CommandField.integer("guess", 1, 3).filledByRule();

    private interface Effect {
        void apply(State me, Step step);
    }

    private record Always(List<CommandField> fields, Effect effect) implements Rule {
        @Override
        public Arguments fill(Arguments given, State me, Step step) {
            return fields.contains(GUESS) ? given.with(GUESS, 4) : given.with(AIM, 0, 0, 0.5);
        }

        @Override
        public Verdict check(State me, Step step) {
            return Verdict.ACCEPTED;
        }

        @Override
        public void apply(State me, Step step) {
            effect.apply(me, step);
        }
    }

    private record Zap(Field changes) implements Rule {
        @Override
        public Optional<Ray> ray() {
            return Optional.of(new Ray(0.05, 40));
        }

        @Override
        public Verdict check(State me, Step step) {
            return Verdict.ACCEPTED;
        }

        @Override
        public void apply(State me, Step step) {
            me.add(changes, step.target() + 1);
        }
    }

    @Override
    public Game create(Values settings, Declarations declare) {
        Field pace = declare.kept(Field.number("pace").startingAt(1));
        Field changes = declare.kept(Field.number("changes"));
        Field timing = declare.kept(Field.number("timing"));
        Field escort = declare.kept(Field.number("escort"));
        Field haste = declare.kept(Field.number("haste").streaming());
        Input beat = declare.input("beat", Input.Kind.TIMED);
        declare.entity("scout", new Start(10, 0, 0, 0, "drone"));
        declare.entity("hauler", new Start(20, 0, 0, 0, "drone"));
        declare.mostControlled(2);
        declare.event("haste", 30, ticks -> me -> me.set(haste, ticks));
        Effect cast = (me, step) -> {
            Arguments given = step.arguments();
            double across = given.integer(SLOT) * (given.choice(SIDE).equals("left") ? -1 : 1);
            me.move(across + given.x(AIM), given.entities(ALLIES).length, given.z(AIM));
            me.add(timing, step.pressedAt() % 1);
        };
        declare.command("cast", new Always(List.of(SLOT, SIDE, AIM, ALLIES), cast), List.of());
        declare.command("fumble", new Always(List.of(GUESS), (me, step) -> me.move(100, 0, 0)), List.of());
        declare.command("zap", new Zap(changes), List.of());
        Effect take = (me, step) -> {
            if (step.authoritative()) {
                step.control(step.arguments().entity(DRONE), step.player());
            }
        };
        declare.command("take", new Always(List.of(DRONE), take), List.of());
        declare.command(
                "boost", new Always(List.of(CommandField.through("drone")), (drone, step) -> drone.add(pace, 1)), List.of());
        return new Game() {
            @Override
            public void step(State me, Controls controls, Step step) {
                double speed = me.get(pace) * (me.is(haste) ? 2 : 1);
                me.move(0, 0, controls.stickZ() * speed * step.seconds());
                if (step.entity() == step.player()) {
                    me.set(escort, step.controlled().values().stream().mapToDouble(State::z).max().orElse(0));
                    for (InputChange change : controls.changes()) {
                        me.add(changes, 1);
                        me.add(timing, change.down() && controls.held(beat) ? change.fraction() : 0);
                    }
                }
            }

            @Override
            public void world(World world) {
                Crowd all = world.players();
                for (int player = 0; player < all.players(); player++) {
                    if (all.get(player) != null) {
                        all.get(player).countDown(haste);
                    }
                }
                for (int drone = all.players(); drone < all.size(); drone++) {
                    if (all.controller(drone) != Step.NOBODY && all.get(drone).z() > 12) {
                        world.control(drone, Step.NOBODY);
                    }
                }
            }
        };
    }
}

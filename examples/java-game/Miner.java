import dev.lagbench.game.Controls;
import dev.lagbench.game.Declarations;
import dev.lagbench.game.Field;
import dev.lagbench.game.Game;
import dev.lagbench.game.GameType;
import dev.lagbench.game.Input;
import dev.lagbench.game.Rule;
import dev.lagbench.game.State;
import dev.lagbench.game.Step;
import dev.lagbench.game.Verdict;
import dev.lagbench.game.World;
import dev.lagbench.settings.Amount;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;
import java.util.List;
import java.util.Map;

/** A miner who walks, sprints, and spends energy on digging for gold. The server hands out energy. */
public final class Miner implements GameType {
    private static final Setting<Double> SPEED =
            Setting.of("speed", Amount.number(0, 100), 4.0, "Walking speed, in metres a second.");
    private static final double GRIP = 0.25;
    private static final double FULL = 100;
    private static final double DIG_COST = 30;
    private static final double RATION = 50;
    private static final int RATION_TICKS = 300;

    @Override
    public Block settings() {
        return Block.of(SPEED);
    }

    @Override
    public Game create(Values settings, Declarations declare) {
        double speed = settings.get(SPEED);
        // Whatever lasts from one step to the next is a field, so that netcode can rewind it. Position is built in.
        Field velocity = declare.motion(Field.vector("velocity"));
        Field energy = declare.kept(Field.number("energy").between(0, FULL).startingAt(FULL));
        Field gold = declare.kept(Field.number("gold"));
        Input sprint = declare.input("sprint", Input.Kind.BUTTON);
        declare.command("dig", new Dig(energy, gold), List.of("tired"));
        declare.script(Map.of("move", "wander"));

        return new Game() {
            /** Predicted: it runs on the client, on the server, and again after each correction. */
            @Override
            public void step(State me, Controls controls, Step step) {
                double top = controls.held(sprint) ? speed * 2 : speed;
                double x = me.x(velocity) + (controls.stickX() * top - me.x(velocity)) * GRIP;
                double z = me.z(velocity) + (controls.stickZ() * top - me.z(velocity)) * GRIP;
                me.set(velocity, x, 0, z);
                me.move(x * step.seconds(), 0, z * step.seconds());
            }

            /** On the server alone, so each ration comes to a client as a correction. */
            @Override
            public void world(World world) {
                if (world.tick() % RATION_TICKS == 0) {
                    for (int player = 0; player < world.players().size(); player++) {
                        world.grant(player, me -> me.set(energy, Math.min(FULL, me.get(energy) + RATION)));
                    }
                }
            }
        };
    }

    private record Dig(Field energy, Field gold) implements Rule {
        @Override
        public Verdict check(State me, Step step) {
            return me.get(energy) < DIG_COST ? Verdict.refused("tired") : Verdict.ACCEPTED;
        }

        @Override
        public void apply(State me, Step step) {
            me.add(energy, -DIG_COST);
            // Both ends draw the same number for the same tick.
            me.add(gold, step.random() < 0.25 ? 5 : 1);
        }
    }
}

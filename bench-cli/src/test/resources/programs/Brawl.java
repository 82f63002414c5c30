import dev.lagbench.game.*;
import dev.lagbench.settings.*;
import java.util.List;
import java.util.Map;

/** Uses all that a game can. brawl.mjs and brawl.py are its twins. */
public final class Brawl implements GameType {
    private static final Setting<Double> REST = Setting.of("rest", Amount.time(0, 9_000_000_000L), 5e8, "");
    private static final Setting<Boolean> WIND = Setting.of("wind", Flag.TYPE, false, "");
    private static final Setting<String> PACE =
            Setting.of("pace", Choice.of("pace", List.of("slow", "fast")), "slow", "");

    @Override
    public Block settings() {
        return Block.of(REST, WIND, PACE);
    }

    @Override
    public Game create(Values settings, Declarations declare) {
        int rest = declare.ticks(settings.nanos(REST));
        double pace = settings.get(PACE).equals("fast") ? 6 : 3;
        Field facing = declare.motion(Field.angle("facing").within(0.01));
        Field heavy = declare.kept(Field.exact("heavy"));
        Field health = declare.kept(Field.number("health").unpredicted().startingAt(50));
        Field resting = declare.timer("resting", 600);
        Input hop = declare.input("hop", Input.Kind.EDGE);
        Input lean = declare.input("lean", Input.Kind.AXIS);
        declare.body("light", false);
        declare.body("heavy", false);
        declare.positionWithin(0.02);
        declare.snapDistance(1);
        declare.event("stun", 30, ticks -> me -> me.set(resting, ticks));
        declare.script(Map.of("move", "wander"));
        Rule shove = new Rule() {
            @Override
            public Verdict check(State me, Step step) {
                return me.is(resting) ? Verdict.refused("resting") : Verdict.ACCEPTED;
            }

            @Override
            public void apply(State me, Step step) {
                me.set(resting, rest);
                double far = step.random() + step.random() + step.random();
                if (step.authoritative() && step.target() != Step.NOBODY) {
                    step.outcome(step.target(), other -> {
                        other.move(far, 0, 0);
                        other.add(health, -20);
                    });
                }
            }

            @Override
            public double range() {
                return 5;
            }
        };
        declare.command("shove", shove, List.of("resting"));
        return new Game() {
            @Override
            public void step(State me, Controls controls, Step step) {
                me.countDown(resting);
                double stride = pace * step.seconds() / (me.is(heavy) ? 2 : 1);
                double gust = settings.get(WIND) ? (step.random() - step.random()) / 10 : 0;
                double dx = controls.stickX() * stride + gust + controls.value(lean) / 100;
                declare.walls().slide(me, dx, controls.stickZ() * stride + (controls.held(hop) ? 1 : 0), 0.3);
                if (controls.moving()) {
                    me.set(facing, controls.heading());
                }
                for (int other = 0;
                        step.tick() % 20 < 3 && other < step.players().size();
                        other++) {
                    State them = step.players().get(other);
                    if (other != step.player() && them != null && Math.abs(them.x() - me.x()) < 2) {
                        step.touch(other);
                        me.move((me.x() - them.x()) / 10, 0, 0);
                    }
                }
            }

            @Override
            public void world(World world) {
                for (int player = 0;
                        world.tick() % 7 == 0 && player < world.players().size();
                        player++) {
                    State me = world.players().get(player);
                    if (me != null && me.get(health) < 0) {
                        me.set(health, 50);
                        world.grant(player, fallen -> fallen.set(Field.POSITION, 0, 0, 0));
                    }
                }
            }

            @Override
            public void spawn(State me, Start start) {
                me.set(heavy, start.body().equals("heavy"));
                me.set(facing, start.heading());
            }
        };
    }
}

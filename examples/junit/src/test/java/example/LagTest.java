package example;

import static dev.lagbench.testkit.Lagbench.assertThat;
import static dev.lagbench.testkit.Lagbench.scenario;

import dev.lagbench.game.Declarations;
import dev.lagbench.game.Game;
import dev.lagbench.game.GameType;
import dev.lagbench.settings.Values;
import dev.lagbench.testkit.Lagbench;
import dev.lagbench.testkit.Outcome;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class LagTest {
    @Test
    void dashIsConfirmedQuicklyOnAGoodLink() {
        Outcome outcome = scenario("scenario.yaml").set("network.loss", "0%").run();
        assertThat(outcome).passes().meets("timeouts == 0", "confirm_time.p95 < 250ms");
    }

    @Test
    void mySkaterIsNeverCorrectedByLatencyAlone() {
        Outcome outcome =
                scenario().game(Skater.class).set("network.latency", "200ms").run();
        assertThat(outcome).has("corrections", count -> count.isZero());
    }

    @TestFactory
    Stream<DynamicTest> everyScenario() {
        return Lagbench.tests(Path.of("."));
    }

    static final class Skater implements GameType {
        @Override
        public Game create(Values settings, Declarations declare) {
            declare.script(Map.of("move", "wander"));
            return (me, controls, step) ->
                    me.move(controls.stickX() * 8 * step.seconds(), 0, controls.stickZ() * 8 * step.seconds());
        }
    }
}

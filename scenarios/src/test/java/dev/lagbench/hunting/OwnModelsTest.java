package dev.lagbench.hunting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.analysis.hunt.Budget;
import dev.lagbench.analysis.hunt.Hunt;
import dev.lagbench.analysis.hunt.HuntResult;
import dev.lagbench.game.GameType;
import dev.lagbench.scenario.Registry;
import dev.lagbench.scenarios.Source;
import dev.lagbench.scenarios.load.ScenarioText;
import dev.lagbench.scenarios.load.Scenarios;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A short hunt of the built-in models. benchmarks/hunt-models is the long one. */
class OwnModelsTest {
    @ParameterizedTest
    @ValueSource(strings = {"intent", "replay", "tick", "peer"})
    void noFaultsBreakAnInvariant(String model) {
        for (GameType game : Registry.GAMES) {
            for (String transport : List.of("udp", "tcp")) {
                Source source = new Source.Text("own", """
                        { duration: 15s, runs: 1, netcode: %s, game: %s, players: [ { count: 2 } ],
                          network: { latency: 100ms, jitter: 10ms, transport: %s }, hunt: { faults: 6 } }
                        """.formatted(model, game.name(), transport));
                HuntResult outcome = new Hunt(Scenarios.load(source, List.of()), ScenarioText.scenarioSource(source), 2)
                        .run(Budget.ofTrials(15), new Hunt.Watcher() {});

                assertThat(outcome.find()).isNull();
                assertThat(outcome.tried().trials()).isEqualTo(15);
            }
        }
    }
}

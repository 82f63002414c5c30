package dev.lagbench.play;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.exec.Runner;
import dev.lagbench.results.Tally;
import dev.lagbench.scenario.Registry;
import dev.lagbench.scenarios.load.Scenarios;
import dev.lagbench.sim.PlayerEventTimes;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RepeatabilityTest {
    private static final String ROUGH = """
            runs: 9
            duration: 10s
            network: { latency: 150ms, jitter: 30ms, loss: 20%, duplicate: 5%, stall: 300ms every 4s }
            players: [ { name: first, count: 2 } ]
            timeline: [ { every: 3s, event: knockback } ]
            """;

    static Stream<String> models() {
        return Registry.MODELS.stream().map(model -> "netcode.model=" + model.name());
    }

    private static Runner runner(String... settings) {
        return new Runner(Scenarios.parse(ROUGH, settings).scenario());
    }

    private static Tally all(int threads, String... settings) {
        return runner(settings).playAll(threads, nanos -> {}).total().pooled();
    }

    @ParameterizedTest
    @MethodSource("models")
    void threadsChangeNothingAndTheSeedDoes(String model) {
        assertThat(all(4, model)).isEqualTo(all(1, model)).isNotEqualTo(all(1, model, "seed=2"));
    }

    @ParameterizedTest
    @MethodSource("models")
    void runSevenAloneIsWhatItAddsToSixOthers(String model) {
        Tally seventh = runner(model, "runs=1000").play(7).total().pooled();
        assertThat(all(2, model, "runs=6").plusRuns(seventh)).isEqualTo(all(3, model, "runs=7"));
        assertThat(runner(model).play(8).total().pooled()).isNotEqualTo(seventh);
    }

    @ParameterizedTest
    @CsvSource({"intent, 150ms", "replay, 150ms", "intent, 20ms", "replay, 20ms"})
    void anotherGroupLeavesTheFirstAlone(String model, String latency) {
        String both = "players=[{name: first, count: 2}, {name: second, network: {latency: " + latency + "}}]";
        // A snapshot that carried the newcomer would be larger.
        String netcode = "netcode={model: " + model + ", visible: 0}";
        assertThat(Played.play(ROUGH, netcode, both).group("first").tally())
                .isEqualTo(Played.play(ROUGH, netcode).tally());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{ every: 2s..4s, event: teleport }",
                "{ every: 7s, for: 1s, event: stall }",
                "{ at: 1s, for: 1s, event: stall }",
                "{ every: 2s..4s, for: 1s, network: { loss: 1% } }"
            })
    void aTimelineEntryKeepsItsTimesWhenAnotherComesBeforeIt(String other) {
        String kept = "{ every: 2s..4s, for: 10ms..20ms, event: stall }, { at: 5s, for: 1s..2s, event: stall }";
        List<List<Long>> alone = moments(kept);
        assertThat(alone).hasSize(4);
        assertThat(moments(other + ", " + kept)).containsAll(alone);
    }

    @Test
    void twinEntriesDrawTheirOwnTimes() {
        List<List<Long>> twins = moments("{ every: 3s, event: knockback }, { every: 3s, event: knockback }");
        assertThat(twins).hasSize(2).doesNotHaveDuplicates();
    }

    @Test
    void anEntryThatChangesNothingLeavesTheResultsAsTheyWere() {
        String stalls = "{ every: 1s..3s, for: 300ms, event: stall }";
        assertThat(all(1, "runs=2", "timeline=[{ at: 1h, event: refill }, " + stalls + "]"))
                .isEqualTo(all(1, "runs=2", "timeline=[" + stalls + "]"));
    }

    private static List<List<Long>> moments(String entries) {
        return PlayerEventTimes.of(
                Scenarios.parse(ROUGH, "players.first.script=[]", "timeline=[" + entries + "]")
                        .scenario(),
                1,
                0);
    }
}

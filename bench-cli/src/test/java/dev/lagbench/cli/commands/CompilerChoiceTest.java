package dev.lagbench.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.analysis.expect.Experiment;
import dev.lagbench.scenarios.load.Scenarios;
import java.util.Collections;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code .ci/launcher} checks the second start itself. */
class CompilerChoiceTest {
    /** One player at 60Hz plays 216,000 ticks in an hour. Each of two threads may have a million, if it has a run. */
    @ParameterizedTest
    @CsvSource({
        "replay, 1, 1, 4h, 1, false",
        "replay, 1, 1, 5h, 1, true",
        "replay, 5, 1, 1h, 1, true",
        "replay, 1, 9, 1h, 1, false",
        "replay, 1, 10, 1h, 1, true",
        "replay, 1, 1, 4h, 2, false",
        "replay, 1, 1, 5h, 2, true",
        "peer, 2, 1, 1h, 1, false",
        "peer, 3, 1, 1h, 1, true"
    })
    void aJobIsLongByTheStepsOfEachThread(
            String model, int players, int runs, String duration, int scenarios, boolean isLong) {
        Experiment one = Scenarios.parse("{ netcode: %s, runs: %d, duration: %s, players: [ { count: %d } ] }"
                .formatted(model, runs, duration, players));

        assertThat(CompilerChoice.isLong(Collections.nCopies(scenarios, one), 2))
                .isEqualTo(isLong);
    }
}

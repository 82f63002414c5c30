package dev.lagbench.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.analysis.expect.Experiment;
import dev.lagbench.scenarios.load.Scenarios;
import java.util.Collections;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code .ci/launcher} checks the second start itself. */
class CompilerChoiceTest {
    /** One player at 60Hz plays 216,000 ticks in an hour, so 2 million fall between 9 hours and 10. */
    @ParameterizedTest
    @CsvSource({
        "replay, 1, 1, 9h, 1, false",
        "replay, 1, 1, 10h, 1, true",
        "replay, 10, 1, 1h, 1, true",
        "replay, 1, 10, 1h, 1, true",
        "replay, 1, 1, 5h, 2, true",
        "peer, 3, 1, 1h, 1, false",
        "peer, 4, 1, 1h, 1, true"
    })
    void aJobIsLongByAllItsSteps(String model, int players, int runs, String duration, int scenarios, boolean isLong) {
        Experiment one = Scenarios.parse("{ netcode: %s, runs: %d, duration: %s, players: [ { count: %d } ] }"
                .formatted(model, runs, duration, players));

        assertThat(CompilerChoice.isLong(Collections.nCopies(scenarios, one))).isEqualTo(isLong);
    }
}

package dev.lagbench.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.analysis.expect.Experiment;
import dev.lagbench.analysis.expect.ReportSpec;
import dev.lagbench.scenarios.load.Scenarios;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code .ci/launcher} checks the second start itself. */
class CompilerChoiceTest {
    /** One player at 60Hz plays 216,000 ticks in an hour, so 4 million fall between 18 hours and 19. */
    @ParameterizedTest
    @CsvSource({
        "1, 1, 18h, 1, false",
        "1, 1, 19h, 1, true",
        "19, 1, 1h, 1, true",
        "1, 19, 1h, 1, true",
        "1, 1, 10h, 2, true"
    })
    void aJobIsLongByAllItsPlayerTicks(int players, int runs, String duration, int scenarios, boolean isLong) {
        Experiment one = Scenarios.parse(
                "{ runs: %d, duration: %s, players: [ { count: %d } ] }".formatted(runs, duration, players));

        assertThat(CompilerChoice.isLong(
                        Collections.nCopies(scenarios, one), Collections.nCopies(scenarios, ReportSpec.of(one))))
                .isEqualTo(isLong);
    }

    @Test
    void onlyOwnJavaHasAnUnknownCost() {
        Experiment java = Scenarios.load(Scenarios.find(List.of("../examples/java-game/scenario.yaml")), List.of())
                .get(0);

        assertThat(CompilerChoice.hasOwnJava(java)).isTrue();
        assertThat(CompilerChoice.hasOwnJava(Scenarios.parse("game: kart"))).isFalse();
    }
}

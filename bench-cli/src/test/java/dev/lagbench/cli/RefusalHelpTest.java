package dev.lagbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.cli.commands.KnownMetric;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Refusals;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RefusalHelpTest {
    @Test
    void everyBuiltInReasonHasItsOwnDescription() {
        assertThat(KnownMetric.all().stream().map(KnownMetric::metric))
                .filteredOn(metric -> metric.name().startsWith("commands.refused."))
                .isNotEmpty()
                .extracting(Metric::help)
                .doesNotHaveDuplicates()
                .noneMatch(help -> help.isEmpty() || help.contains("this reason"));
    }

    @Test
    void aSummaryDescribesTheReason(@TempDir Path folder) {
        Bench.Outcome outcome =
                new Bench(folder).play("run", "dash-open-ground", "--stall", "2s every 5s", "--runs", 1);
        assertThat(outcome.out()).containsPattern("\\.late +\\d+ +\\S+ +It reached the server too late");
    }

    @Test
    void aGamesOwnReasonDoesNotTakeTheNetcodesMeaning() {
        assertThat(Refusals.ofGame("late").help()).isEqualTo("The game gave this reason.");
    }
}

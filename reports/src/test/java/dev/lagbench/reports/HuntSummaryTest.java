package dev.lagbench.reports;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.analysis.hunt.Coverage;
import dev.lagbench.analysis.hunt.HuntResult;
import dev.lagbench.reports.text.TerminalRenderer;
import java.util.List;
import org.junit.jupiter.api.Test;

class HuntSummaryTest {
    private static String withDoubts(String... rules) {
        HuntResult result = new HuntResult("dash", List.of(), Coverage.NONE, null, List.of(rules));
        return TerminalRenderer.of(HuntSummary.of(result, ""), false);
    }

    @Test
    void unprovenLinesShareOneNote() {
        assertThat(withDoubts("snaps == 0", "timeouts.rate < 1%"))
                .containsOnlyOnce("chance plays a part")
                .endsWith("\n  ? snaps == 0\n  ? timeouts.rate < 1%\n");
        assertThat(withDoubts()).doesNotContain("chance");
    }
}

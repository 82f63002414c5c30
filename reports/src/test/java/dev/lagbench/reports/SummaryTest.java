package dev.lagbench.reports;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.analysis.expect.Expectation;
import dev.lagbench.analysis.expect.Judgement;
import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.reports.document.Figures;
import dev.lagbench.reports.document.Terminal;
import dev.lagbench.reports.text.TerminalRenderer;
import dev.lagbench.results.Distribution;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class SummaryTest {
    private static final ScenarioReport DASH = Examples.report(
            "dash", 20, "timeouts.rate < 20%", "timeouts.rate < 10.3%", "confirm_time.p95 < 250ms", "error.max < 1cm");

    private static String terminal(ScenarioReport report, boolean colour) {
        return TerminalRenderer.of(Summary.of(report), colour);
    }

    private static String words(ScenarioReport report) {
        return terminal(report, false).replaceAll(" +", " ");
    }

    @Test
    void leadsWithTheVerdictAndFitsOneScreen() {
        String summary = terminal(DASH, false);
        assertThat(summary).startsWith("FAIL  dash: 2 of 4 expectations failed\n");
        assertThat(summary.lines()).hasSizeLessThan(40).allMatch(line -> line.length() <= Terminal.PAGE_WIDTH);
        assertThat(terminal(Examples.report("dash", 1, "timeouts < 99"), false)
                                .lines()
                                .findFirst()
                                .orElseThrow() + "\n")
                .isEqualTo("PASS  dash: 1 expectation held (1 not proven)\n");
    }

    @Test
    void showsValuesCausesAndTheLink() {
        assertThat(words(DASH))
                .containsSubsequence(
                        "✓ timeouts.rate < 20% 10% 9.04% to 11%",
                        "? timeouts.rate < 10.3% 10%",
                        "200 runs",
                        "✗ confirm_time.p95 < 250ms 2s",
                        "there were no samples",
                        "timeouts 200 10% of 2,000 commands; 10 per player-minute",
                        ".ack_lost 140",
                        ".request_lost 60",
                        ".cooldown 40",
                        "no downtime, no corrections",
                        "confirm_time 150ms 2s 2s 101ms",
                        "up 75ms 75ms 5% delay 75ms, loss 5%")
                .doesNotContain("locked");
    }

    @Test
    void aViolationFailsAndSaysWhere() {
        assertThat(words(Examples.troubled("x")))
                .startsWith("FAIL")
                .contains("in run 7 for player 2 at 12.400s", "desk 1 10% 12% 2%", "desk up 75ms", "Warning x");
    }

    @Test
    void aValueNeverRoundsOntoItsLimit() {
        Judgement close = new Judgement(
                Expectation.parse("timeouts.rate < 20%", null, Examples.CATALOG, 60),
                OptionalDouble.of(0.19996),
                Optional.empty(),
                true,
                true,
                false,
                OptionalInt.empty(),
                "");
        assertThat(ExpectationsTable.row(close).get(1).text()).contains("19.996%");
        assertThat(Figures.percent(0.9999, 3)).isEqualTo("99.99%");
    }

    @Test
    void usersTextCannotActOnTheTerminal() {
        ScenarioReport report = Examples.troubled("a\033]0;x\007\r\nPASS" + (char) 0x9b + "2J" + (char) 0x202e);
        assertThat(terminal(report, false))
                .doesNotContainPattern("[\\p{Cc}\\p{Cf}&&[^\n]]")
                .doesNotContain("\nPASS")
                .contains("a<U+001B>]0;x");
        assertThat(terminal(report, true).replaceAll("\033\\[[\\d;]+m", "")).isEqualTo(terminal(report, false));
        assertThat(terminal(report, true)).contains("\033[1;31mFAIL");
    }

    @Test
    void aDrawingShowsEvenOneSample() {
        long[] values = new long[1001];
        values[0] = 1000;
        assertThat(HistogramsTable.draw(Distribution.of(values))).matches("█ +▁");
        assertThat(HistogramsTable.draw(Distribution.of(7, 7))).matches("█ +");
    }
}

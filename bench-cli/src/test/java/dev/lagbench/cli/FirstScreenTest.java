package dev.lagbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A page answers its question before any scrolling, and cuts no figure or word on a phone. */
class FirstScreenTest extends InBrowser {
    private static final int DESK = 1200;
    private static final int PHONE = 360;
    /** What a small phone shows at once, in pixels. */
    private static final int SCREEN = 560;

    /** The one press, at 4s, is lost in the outage in every run. */
    private static final String OUTAGE = """
            name: outage
            duration: 8s
            runs: 3
            netcode: { model: intent, timeout: 1s }
            players:
              - script: [ { move: forward }, { press: dash, at: 4s } ]
            timeline: [ { at: 3.9s, for: 1.5s, event: outage } ]
            """;

    /** Lists the words that lie on two lines, and the cells that pass the edge of their table's frame. */
    private static final String CUT = """
            const cut = [];
            const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
            while (texts.nextNode()) {
              for (const word of texts.currentNode.data.matchAll(/[a-z]+/gi)) {
                const range = new Range();
                range.setStart(texts.currentNode, word.index);
                range.setEnd(texts.currentNode, word.index + word[0].length);
                if (new Set([...range.getClientRects()].map(box => box.top)).size > 1) cut.push(word[0]);
              }
            }
            for (const cell of document.querySelectorAll('.scroll table:not(.heat) td')) {
              const edge = cell.closest('.scroll').getBoundingClientRect().right;
              if (cell.getBoundingClientRect().right > edge + 1) cut.push(cell.textContent);
            }
            return cut;
            """;

    private void open(String page, int width) {
        browser.open(bench().results().resolve(page), width);
        browser.settle();
        browser.isClean();
    }

    private static String reason() {
        var box = browser.one(".why").getRect();
        assertThat(box.y + box.height).isLessThan(SCREEN);
        return browser.text(".why");
    }

    private static List<?> cut() {
        browser.settle();
        return (List<?>) browser.driver().executeScript(CUT);
    }

    @ParameterizedTest
    @ValueSource(ints = {DESK, PHONE})
    void aRegressionLeadsFromTheIndexToItsRunAndBack(int width) {
        Path baseline = folder.resolve("baseline");
        bench().play("run", "kart-bump", "--baseline", baseline, "--max-runs", 20, "--update-baseline")
                .exits(0);
        bench().play("run", "kart-bump", "--baseline", baseline, "--max-runs", 20, "--loss", "30%")
                .exits(1);
        open("index.html", width);
        assertThat(reason()).contains("kart-bump", "lost.rate 0% → ");

        browser.one(".scenario a").click();
        assertThat(browser.text("header .badge")).isEqualTo("FAIL");
        assertThat(reason()).contains("Against the baseline", "the cause is packets.");
        Matcher named = Pattern.compile("--run (\\d+)").matcher(browser.text("#against-the-baseline"));
        assertThat(named.find()).isTrue();
        assertThat(browser.text("#run-" + named.group(1) + "-with-the-regression"))
                .containsIgnoringCase("run " + named.group(1));
        assertThat(cut()).isEmpty();

        browser.one(".back a").click();
        assertThat(browser.text("h1")).isEqualTo("Suite");
    }

    @Test
    void aReportOpensWithTheMainCause() throws IOException {
        Path outage = bench().write("outage.yaml", OUTAGE);
        bench().play("run", outage, "--set", "expect=timeouts == 0").exits(1);
        open("outage/report.html", PHONE);
        assertThat(reason())
                .isEqualTo("'timeouts == 0' measures 3, and the main cause is timeouts.request_lost (100%).");

        bench().play("run", outage, "--set", "expect=timeouts < 5").exits(0);
        open("outage/report.html", PHONE);
        // Each timeout brings one correction, so the two tie.
        assertThat(reason())
                .contains("commonest fault", "(3 in all)")
                .containsAnyOf("timeouts.request_lost (100%)", "corrections.timeout (100%)");
    }

    @Test
    void aScenarioWithNoBaselineSaysSo() throws IOException {
        Path baseline = folder.resolve("baseline");
        bench().play("run", "kart-bump", "--baseline", baseline, "--max-runs", 20, "--update-baseline")
                .exits(0);
        bench().play("run", "kart-bump", bench().write("outage.yaml", OUTAGE), "--baseline", baseline, "--max-runs", 20)
                .exits(1);
        open("index.html", PHONE);
        assertThat(reason()).startsWith("outage: This scenario has no baseline");
    }

    /** The slowest trip takes 55ms, or 4 frames, so a delay of 2 leaves 2 to replay, and a delay of 1 leaves 3. */
    @ParameterizedTest
    @ValueSource(ints = {DESK, PHONE})
    void aTuningGivesTheRuleTheUnitAndTheFailureAndMarksItsAnswer(int width) {
        bench().play("tune", "input-delay", "--lowest", "netcode.input_delay=0..3")
                .exits(0);
        open("input-delay-tune/tune.html", width);

        assertThat(browser.text(".outcome")).endsWith("is 2 ticks");
        assertThat(reason())
                .contains("holds at 2 ticks, where 'replay_depth.p90 <= 2 frames' measures 2 ticks")
                .contains("fails at 1 tick, where 'replay_depth.p90 <= 2 frames' measures 3 ticks");
        assertThat(browser.all("#trade-offs svg:has(.limit) .answer")).isNotEmpty();
        assertThat(browser.all("#trade-offs g:has(> .answer) > title"))
                .allSatisfy(
                        title -> assertThat(title.getDomProperty("textContent")).startsWith("2\n"));
        assertThat(browser.all(".back")).isEmpty();
        assertThat(cut()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "--lowest, netcode.input_delay=0..1, false",
        "--lowest, netcode.input_delay=1..2, true",
        "--highest, netcode.input_delay=59..60, false",
        "--highest, netcode.input_delay=1..2, true",
        "--lowest, network.loss=0..1%:1%, false",
        "--highest, network.loss=0..1%:1%, true"
    })
    void aWiderRangeIsSuggestedOnlyWhereTheKeyHasOne(String goal, String range, boolean suggested) {
        String out = bench().play(
                        "tune",
                        "input-delay",
                        goal,
                        range,
                        "--set",
                        "duration=3s",
                        "--set",
                        "expect=off",
                        "--set",
                        "expect=rtt.p50 < 5s")
                .exits(0)
                .out();
        assertThat(out.contains("end of the range")).as(out).isEqualTo(suggested);
    }

    @Test
    void aWideTableIsNotCutOnAPhone() {
        bench().play(
                        "compare",
                        "dash-on-4g",
                        "--runs",
                        3,
                        "--set",
                        "expect=off",
                        "--vary",
                        "network.loss=0,10%,20%,30%")
                .exits(0);
        open("dash-on-4g-compare/compare.html", PHONE);
        assertThat(cut()).isEmpty();

        browser.driver()
                .executeScript("document.querySelectorAll('table').forEach(each => each.style.minWidth = '600px');"
                        + "document.querySelectorAll('td').forEach(each => each.style.width = '500px')");
        assertThat(cut()).isNotEmpty();
    }
}

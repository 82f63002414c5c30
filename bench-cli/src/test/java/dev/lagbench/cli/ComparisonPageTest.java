package dev.lagbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

/** A comparison's page answers its question, at a desk and on a phone. */
class ComparisonPageTest extends InBrowser {
    private static final int DESK = 1200;
    private static final int PHONE = 375;
    private static final int PHONE_HEIGHT = 667;
    /** Each press is confirmed one round trip later, unless the timeout is shorter than that. */
    private static final String DASH = """
            name: dash
            duration: 20s
            runs: 8
            network: { latency: 200ms }
            netcode: { model: intent }
            players:
              - script: [ { move: forward }, { press: dash, every: 4s } ]
            """;

    @Test
    void aGameThatHardlyPlayedIsNeverBestAndNeverPasses() throws IOException {
        compare(DESK, 0, "timeline: [ { at: 0s, for: 20s, event: outage } ]\n", "netcode.model=intent,replay,tick");
        assertThat(browser.text("body"))
                .contains("Players could not play for 25% of the time or more in every case.")
                .doesNotContain("best is", "beaten on every count", "PASS");

        Bench bench = new Bench(folder);
        bench.play("run", folder.resolve("dash.yaml")).exits(0);
        for (String page : List.of("dash/report.html", "index.html")) {
            browser.open(bench.results().resolve(page), DESK);
            assertThat(browser.text("body"))
                    .contains("DONE", "could not play for")
                    .doesNotContain("PASS");
        }
    }

    private void compare(int width, int status, String more, String... varied) throws IOException {
        Bench bench = new Bench(folder);
        List<Object> arguments = new ArrayList<>(List.of("compare", bench.write("dash.yaml", DASH + more)));
        Stream.of(varied).forEach(each -> arguments.addAll(List.of("--vary", each)));
        bench.play(arguments.toArray()).exits(status);
        browser.open(bench.results().resolve("dash-compare/compare.html"), width);
    }

    @ParameterizedTest
    @ValueSource(ints = {DESK, PHONE})
    void everyModelHasALineInEveryPlotWhicheverKeyComesFirst(int width) throws IOException {
        compare(width, 0, "", "network.loss=0..15%:5%", "netcode.model=intent,replay,tick");

        assertThat(browser.text("header")).contains("DONE").doesNotContain("PASS");
        assertThat(browser.text("#trade-offs .legend")).contains("model intent", "model replay", "model tick");
        assertThat(browser.all("#trade-offs svg")).hasSize(2).allSatisfy(plot -> {
            assertThat(plot.findElements(By.cssSelector(".line"))).hasSize(3);
            assertThat(plot.findElements(By.cssSelector(".dot"))).hasSize(12);
            assertThat(plot.findElements(By.cssSelector(".label"))).isEmpty();
        });
        assertThat(browser.text(".heat")).doesNotContain("n/a");
        assertThat(browser.text("#cases")).doesNotContain("n/a").contains("only some cases have");
        WebElement table = browser.one("#cases .scroll");
        Object scrolled = browser.driver()
                .executeScript("arguments[0].scrollLeft = 1e4; return arguments[0].scrollLeft > 0", table);
        // On a phone the rows wrap, so that no figure is cut at the edge.
        assertThat(scrolled).isEqualTo(false);
        assertThat(browser.one("#cases td").getRect().x).isEqualTo(table.getRect().x);

        browser.one("#trade-offs")
                .findElement(By.xpath(".//option[.='input_delay.p95']"))
                .click();
        assertThat(browser.text("#trade-offs")).contains("4 of 12 cases");
        browser.isClean();
    }

    @Test
    void theFirstScreenOfAPhoneNamesTheBestChoice() throws IOException {
        compare(
                PHONE,
                1,
                "expect: [ \"timeouts.count == 0\" ]",
                "netcode.timeout=100ms,2s",
                "network.latency=200ms,300ms");

        WebElement answer = browser.one("#in-short");
        assertThat(answer.getText()).contains("Expect is met by timeout 2s in all", "The best is timeout 2s for");
        assertThat(answer.getRect().y + answer.getRect().height).isLessThan(PHONE_HEIGHT);
        assertThat(browser.text("header")).contains("FAIL");
        assertThat(browser.text(".heat-key")).startsWith("0").isNotEqualTo("0");
        browser.isClean();
    }

    @Test
    void aSweepOfTheLinkGivesTheRange() throws IOException {
        compare(PHONE, 0, "expect: [ \"timeouts.count == 0\" ]", "network.latency=100ms,400ms");

        assertThat(browser.text("header")).contains("PASS");
        assertThat(browser.text("#in-short")).containsSubsequence("goes from", "latency 100ms to", "latency 400ms");
        new Actions(browser.driver()).click(browser.one("#trade-offs .dot")).perform();
        assertThat(browser.text("#trade-offs .readout")).contains("network.latency, in ms: 100ms");
    }

    @Test
    void choicesThatPlayAlikeHaveNoWinner() throws IOException {
        compare(PHONE, 0, "", "netcode.timeout=2s,3s");

        assertThat(browser.text("#in-short")).contains("Nothing is clearly best");
    }

    @Test
    void aChoiceThatPlaysLessIsNotSimplyPraised() throws IOException {
        Bench bench = new Bench(folder);
        // The outage swallows the press at 8s. The idle player presses only once, and so misses it.
        String outage = DASH.replace("model: intent", "model: intent, timeout: 1s")
                + "timeline: [ { at: 7.9s, for: 1.5s, event: outage } ]";
        Path busy = bench.write(
                "busy.yaml", outage.replace("every: 4s", "at: 4s }, { press: dash, at: 8s }, { press: dash, at: 16s"));
        Path idle = bench.write("idle.yaml", outage.replace("every: 4s", "at: 4s"));
        bench.play("compare", busy, idle).exits(0);
        browser.open(bench.results().resolve("dash-compare/compare.html"), PHONE);

        assertThat(browser.text("#in-short")).containsSubsequence("idle.yaml for", "but with worse commands.accepted");
    }

    @Test
    void namedLinksRunAlongTheAxis() throws IOException {
        compare(PHONE, 0, "", "netcode.model=intent,tick", "network.preset=lan,4g");

        assertThat(browser.text("#trade-offs svg")).containsSubsequence("lan", "4g");
        assertThat(browser.text("#trade-offs .legend")).contains("model intent", "model tick");
        browser.isClean();
    }
}

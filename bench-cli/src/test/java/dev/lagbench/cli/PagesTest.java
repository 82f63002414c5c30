package dev.lagbench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

/** Every kind of page, in one browser. */
class PagesTest extends InBrowser {
    private static final int DESK = 1200;
    private static final int PHONE = 360;
    private static final String HOSTILE = "</script><img src=x><!--<script>{{data}}";
    /** The one press, at 4s, meets the outage, and times out at 5s. */
    private static final String OUTAGE = """
            name: outage
            duration: 8s
            runs: 3
            network: { latency: 100ms }
            netcode: { model: intent, timeout: 1s }
            players:
              - script: [ { move: forward }, { press: dash, at: 4s } ]
            timeline: [ { at: 3.9s, for: 1.5s, event: outage } ]
            expect: [ "rollback_delay.p50 < 1.5s" ]
            """;

    private Path outage() throws IOException {
        return bench().write("outage.yaml", OUTAGE);
    }

    private void open(String page) {
        browser.open(bench().results().resolve(page), DESK);
    }

    private static List<String> texts(String selector) {
        return browser.all(selector).stream().map(WebElement::getText).toList();
    }

    @Test
    void aReportShowsItsVerdictCausesAndLink() throws IOException {
        bench().play("run", outage()).exits(0);
        open("outage/report.html");

        assertThat(browser.text("header")).contains("PASS", "outage", "3 runs of 8s");
        assertThat(browser.text("#expectations")).contains("rollback_delay.p50 < 1.5s", "1s", "limit 1.5s");
        assertThat(browser.text("#what-went-wrong")).containsSubsequence("timeouts", "3", "request_lost", "3");
        assertThat(browser.text("#the-link")).contains("50ms", "delay 50ms");
        assertThat(browser.text("#the-worst-run")).doesNotContain("part of the run");
        browser.isClean();
    }

    @Test
    void theTimelineZooms() throws IOException {
        bench().play("run", outage()).exits(0);
        open("outage/report.html");
        String whole = browser.text(".range");
        WebElement outage = browser.one(".hitch");
        int width = outage.getRect().width;

        int before = width / 2;
        new Actions(browser.driver())
                .moveToElement(outage, -before, 0)
                .clickAndHold()
                .moveByOffset(width, 0)
                .release()
                .perform();
        assertThat(seconds(".range").get(0)).isCloseTo(3.9, within(0.05));
        assertThat(seconds(".range").get(1)).isCloseTo(5.4, within(0.05));

        browser.press("Zoom in");
        assertThat(seconds(".range").get(1) - seconds(".range").get(0)).isCloseTo(1.5 * 0.4, within(0.05));
        browser.press("All");
        assertThat(browser.text(".range")).isEqualTo(whole);
        browser.isClean();
    }

    private static List<Double> seconds(String selector) {
        return Stream.of(browser.text(selector).replace("s", "").split(" to ", -1))
                .map(Double::valueOf)
                .toList();
    }

    @Test
    void anEventOpensItsExplanationAndMessages() throws IOException {
        bench().play("run", outage()).exits(0);
        open("outage/report.html");

        List<String> opened = new ArrayList<>();
        for (int i = 0; i < browser.all(".event").size(); i++) {
            new Actions(browser.driver()).click(browser.all(".event").get(i)).perform();
            browser.settle();
            opened.add(browser.text(".incident .small"));
            if (opened.get(i).startsWith("timeout")) {
                assertThat(browser.text(".diagram")).contains("client", "server", "4.0");
                assertThat(browser.all(".message.lost")).isNotEmpty();
                assertThat(seconds(".clock").get(0)).isCloseTo(5.05, within(0.05));
            }
        }
        assertThat(opened)
                .anyMatch(text -> text.matches("timeout at 5\\.0\\d+s · request_lost"))
                .anyMatch(text -> text.startsWith("rollback at 5.0"));
        browser.isClean();
    }

    @Test
    void thePlaybackPlaysAndShowsTheEndsApart() throws IOException {
        bench().play("run", outage()).exits(0);
        open("outage/report.html");

        seek(4900);
        double apart = gapToServer();
        seek(2000);
        assertThat(apart).as("a dash that the server never heard of").isGreaterThan(gapToServer() + 20);

        browser.press("Play");
        browser.driver().executeAsyncScript("""
                const wait = () => parseFloat(document.querySelector('.clock').textContent) > 2.1
                    ? arguments[0]() : requestAnimationFrame(wait);
                wait();""");
        browser.press("Pause");
        String paused = browser.text(".clock");
        browser.settle();
        assertThat(browser.text(".clock")).isEqualTo(paused).isNotEqualTo("2.00s");
        browser.isClean();
    }

    private static void seek(int millis) {
        browser.driver()
                .executeScript(
                        "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input'))",
                        browser.one("input"),
                        millis);
    }

    private static double gapToServer() {
        var drawn = browser.one(".ground .dot").getRect();
        var server = browser.one(".ground .server").getRect();
        return Math.hypot(drawn.x - server.x, drawn.y - server.y);
    }

    @ParameterizedTest
    @ValueSource(strings = {"replay", "tick", "peer"})
    void everyModelFitsAPhone(String model) throws IOException {
        Path file = bench().write("m.yaml", """
                { duration: 6s, runs: 1, netcode: %s, network: { latency: 120ms, jitter: 30ms, loss: 20%%, stall: 500ms every 2s },
                  players: [ { name: a, script: [ { move: wander } ] }, { name: b, script: [ { move: wander } ] } ] }
                """.formatted(model));
        bench().play("run", file).exits(0);
        browser.open(bench().results().resolve("m/report.html"), PHONE);

        assertThat(browser.all("#groups .bar")).isNotEmpty();
        assertThat(browser.all(".event")).isNotEmpty();
        assertThat(browser.text(".playback").contains("on the server")).isEqualTo(!model.equals("peer"));
        browser.isClean();
    }

    @Test
    void aComparisonHasCurvesAHeatMapAndPlaybacks() throws IOException {
        bench().play(
                        "compare",
                        outage(),
                        "--vary",
                        "network.latency=50ms,100ms,150ms",
                        "--vary",
                        "netcode.timeout=500ms,2s")
                .exits(1);
        open("outage-compare/compare.html");

        assertThat(browser.all("#trade-offs svg").get(0).findElements(By.cssSelector(".dot")))
                .hasSize(6);
        browser.one("#heat-map")
                .findElement(By.xpath(".//option[.='rollback_delay.p50']"))
                .click();
        assertThat(texts(".heat td")).containsExactly("500ms", "2s ✗", "500ms", "2s ✗", "500ms", "2s ✗");
        assertThat(browser.text("#playbacks")).contains("4 of the 6 cases");
        assertThat(texts(".clock")).hasSize(4).containsOnly(browser.text(".clock"));
        assertThat(browser.all("#times-and-distances figure").get(0).findElements(By.cssSelector(".line")))
                .hasSize(6);
        browser.isClean();
    }

    @Test
    void savedReportsCompareWithoutPlaybacks() throws IOException {
        bench().play("run", outage()).exits(0);
        bench().play("compare", bench().results().resolve("outage"), outage(), "--latency", "200ms")
                .exits(0);
        open("outage-compare/compare.html");

        assertThat(browser.text("#playbacks")).contains("1 of the 2 cases", "#2");
        browser.isClean();
    }

    @Test
    void aTuningPlotsEachValueAgainstTheLimit() throws IOException {
        String value = bench().play(
                        "tune", outage(), "--runs", 12, "--highest", "netcode.timeout=500ms..3s:500ms", "--json")
                .exits(0)
                .json()
                .path("value")
                .asString();
        open("outage-tune/tune.html");

        assertThat(value).isEqualTo("1s");
        assertThat(browser.text("header")).contains("FOUND", "the highest netcode.timeout is 1s");
        assertThat(browser.all("#trade-offs .limit")).isNotEmpty();
        assertThat(browser.text("#playbacks")).contains("netcode.timeout=1s");
        browser.isClean();
    }

    @Test
    void theIndexShowsARegressionAndLeadsToItsReport() throws IOException {
        Path baseline = folder.resolve("baseline");
        bench().play("run", outage(), "--runs", 10, "--baseline", baseline, "--update-baseline")
                .exits(0);
        bench().play("run", outage(), "--runs", 10, "--baseline", baseline, "--set", "netcode.timeout=1.4s")
                .exits(1);
        open("index.html");

        assertThat(browser.text("body"))
                .contains("FAIL", "0 of 1 scenario passed", "rollback_delay.p95", "1s → 1.4s", "Changed");
        browser.isClean();
        browser.one(".scenario a").click();
        assertThat(browser.text("h1")).isEqualTo("outage");
        assertThat(browser.text("header")).contains("FAIL", "regression").doesNotContain("PASS");
        assertThat(browser.text("body")).contains("1s → 1.4s");
    }

    @Test
    void namesStayText() throws IOException {
        String quoted = "'" + HOSTILE + "'";
        Path file = bench().write(
                        "hostile.yaml",
                        OUTAGE.replace("name: outage", "name: " + quoted)
                                .replace("  - script:", "  - name: other\n  - name: " + quoted + "\n    script:"));
        bench().play("run", file).exits(0);
        bench().play("compare", file, outage()).exits(0);
        bench().play("tune", file, "--runs", 12, "--highest", "netcode.timeout=500ms..1s:500ms")
                .exits(0);

        List<String> pages = bench().resultFiles().keySet().stream()
                .filter(name -> name.endsWith(".html"))
                .toList();
        assertThat(pages).hasSize(4);
        for (String page : pages) {
            browser.open(bench().results().resolve(page), PHONE);
            assertThat(browser.text("body")).contains(HOSTILE);
            assertThat(browser.all("img")).isEmpty();
            assertThat(browser.all("script")).hasSize(2);
            browser.isClean();
        }
    }

    @Test
    void thePolicyStopsWhatAPageWouldLoadAndTheChecksSeeIt() throws IOException {
        bench().play("run", outage()).exits(0);
        Path page = bench().results().resolve("outage/report.html");
        Files.writeString(page.resolveSibling("planted.js"), "document.body.id = 'loaded';");
        Files.writeString(page, Files.readString(page).replace("<body>", "<body><script src=planted.js></script>"));
        open("outage/report.html");

        assertThat(browser.all("#loaded")).isEmpty();
        assertThat(browser.console()).anyMatch(line -> line.contains("Content Security Policy"));
    }

    @Test
    void followsTheSystemIntoDark() throws IOException {
        bench().play("run", outage()).exits(0);
        open("outage/report.html");
        String light = browser.one("body").getCssValue("background-color");

        browser.driver()
                .executeCdpCommand(
                        "Emulation.setEmulatedMedia",
                        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", "dark"))));
        assertThat(browser.one("body").getCssValue("background-color")).isNotEqualTo(light);
        browser.driver().executeCdpCommand("Emulation.setEmulatedMedia", Map.of("features", List.of()));
    }
}

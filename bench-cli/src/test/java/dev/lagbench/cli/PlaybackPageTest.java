package dev.lagbench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.WebElement;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The timeline and the playback of a recorded run, in a browser. */
class PlaybackPageTest extends InBrowser {
    private static final int DESK = 1200;
    private static final int PHONE = 360;

    private void open(Object scenario, int width) throws IOException {
        bench().play("run", scenario, "--runs", 1, "--set", "expect=off").exits(0);
        String page = bench().resultFiles().keySet().stream()
                .filter(name -> name.endsWith("report.html"))
                .findFirst()
                .orElseThrow();
        browser.open(bench().results().resolve(page), width);
    }

    private void openWritten(String scenario) throws IOException {
        open(bench().write("s.yaml", scenario), DESK);
    }

    private static double clock() {
        return Double.parseDouble(browser.text(".clock").replace("s", ""));
    }

    private static void seek(int millis) {
        browser.driver()
                .executeScript(
                        "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input'))",
                        browser.one(".playback input"),
                        millis);
    }

    private static void choose(String control, String option) {
        browser.driver()
                .findElement(
                        By.xpath("//label[contains(., '" + control + "')]//option[starts-with(., '" + option + "')]"))
                .click();
        browser.settle();
    }

    private static void tap(WebElement target) {
        Object point = browser.driver().executeScript("""
                arguments[0].scrollIntoView({ block: 'center' });
                const { x, y, width, height } = arguments[0].getBoundingClientRect();
                return { x: x + width / 2, y: y + height / 2 };""", target);
        browser.driver()
                .executeCdpCommand(
                        "Input.dispatchTouchEvent", Map.of("type", "touchStart", "touchPoints", List.of(point)));
        browser.driver()
                .executeCdpCommand("Input.dispatchTouchEvent", Map.of("type", "touchEnd", "touchPoints", List.of()));
        browser.settle();
    }

    private static WebElement button(String text) {
        return browser.driver().findElement(By.xpath("//button[.='" + text + "']"));
    }

    private static double[] middle(String selector) {
        Rectangle box = browser.one(selector).getRect();
        return new double[] {box.x + box.width / 2.0, box.y + box.height / 2.0};
    }

    private static double pixelsApart(String one, String other) {
        return Math.hypot(middle(one)[0] - middle(other)[0], middle(one)[1] - middle(other)[1]);
    }

    private static void isInView(String selector) {
        assertThat(pixelsApart(".ground", selector))
                .as(selector)
                .isLessThan(browser.one(".ground").getRect().height / 2.0 + 5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"replay", "tick"})
    void aClientThatIsOnlyAheadHasNoError(String model) throws IOException {
        openWritten(
                "{ duration: 3s, netcode: %s, network: { latency: 200ms }, players: [ { script: [ { move: forward } ] } ] }"
                        .formatted(model));
        seek(2000);

        assertThat(browser.text(".error")).contains("is 0m from where the server had them on the same tick");
        assertThat(pixelsApart(".ground .dot", ".ground .server"))
                .as("100ms at 5m/s, at 57 pixels a metre")
                .isGreaterThan(25);
        browser.isClean();
    }

    @Test
    void underIntentTheServersPresentIsShown() throws IOException {
        openWritten(
                "{ duration: 3s, netcode: intent, network: { latency: 200ms }, players: [ { script: [ { move: forward } ] } ] }");
        seek(2000);

        assertThat(browser.text(".error")).contains("from where the server has them now");
        assertThat(browser.text(".playback")).doesNotContain("same tick");
    }

    @Test
    void aSmallCorrectionIsPlainAndTheKartStaysInView() throws IOException {
        open("kart-scrape", DESK);

        assertThat(pixelsApart(".ground .origin", ".ground .predicted")).isGreaterThan(15);
        for (String scale : List.of("4×", "16×")) {
            choose("Scale", scale);
            for (int millis = 300; millis < 4000; millis += 900) {
                seek(millis);
                isInView(".ground .dot");
            }
        }
        browser.isClean();
    }

    @Test
    void aRewindShowsThePeerWhoMovedAndEveryRewindIsCounted() throws IOException {
        open("input-delay", DESK);
        for (int event = 0; event < 6; event++) {
            isInView(".ground .other");
            isInView(".ground .actual");
            assertThat(browser.text(".error")).contains("their own peer");
            browser.press("Next");
        }

        List<Integer> lefts = browser.all(".event").stream()
                .filter(dot -> dot.getDomAttribute("cy").equals("8"))
                .map(dot -> dot.getRect().x)
                .toList();
        assertThat(IntStream.range(1, lefts.size()).map(i -> lefts.get(i) - lefts.get(i - 1)))
                .isNotEmpty()
                .allMatch(gap -> gap >= 9);
        int counted = 0;
        for (String player : List.of("player 1", "player 2")) {
            choose("Showing", player);
            counted += Integer.parseInt(
                    browser.one(".density title").getDomProperty("textContent").replace(" in view", ""));
        }
        String told = Bench.call("explain", "input-delay", "--run", 1, "--kind", "rollback")
                .out();
        assertThat(counted).as("more than the 150 that have room").isGreaterThan(150);
        assertThat(told).contains(counted + " rollbacks");
        browser.isClean();
    }

    @Test
    void aDeniedShotShowsTheRewoundTargetAndIsSteppedAndReplayedByTouch() throws IOException {
        open("denied-shot", PHONE);
        tap(browser.all(".event").get(0));
        isInView(".ground .seen");
        isInView(".ground .judged");
        assertThat(middle(".ground .judged")[0])
                .as("the target runs east")
                .isGreaterThan(middle(".ground .seen")[0] + 15);
        assertThat(browser.text(".error")).contains("player 1", "the server has them now");

        double opened = clock();
        tap(button("+ tick"));
        assertThat(clock()).isCloseTo(opened + 1 / 60.0, within(0.0011));
        tap(button("− tick"));
        assertThat(clock()).isEqualTo(opened);

        browser.driver().executeScript("""
                window.shown = [];
                new MutationObserver(() => shown.push(parseFloat(document.querySelector('.clock').textContent)))
                    .observe(document.querySelector('.ground'), { subtree: true, childList: true });""");
        tap(button("Replay this event"));
        Number first = (Number) browser.driver().executeAsyncScript("""
                const wait = () => shown.length && document.querySelector('.play').textContent === 'Play'
                    ? arguments[0](shown[0]) : requestAnimationFrame(wait);
                wait();""");
        assertThat(first.doubleValue())
                .as("the press was 141ms before the verdict")
                .isBetween(opened - 0.46, opened - 0.141);
        assertThat(clock()).isBetween(opened, opened + 0.31);
        browser.isClean();
    }

    @Test
    void theViewFollowsThePlayheadAndChoicesLast() throws IOException {
        open("kart-scrape", DESK);
        choose("Speed", "0.25×");
        choose("Showing", "player 1");
        choose("Showing", "player 2");
        browser.press("Next");
        browser.press("Zoom in");
        browser.press("Zoom in");
        seek(3500);
        assertThat(browser.one(".playhead").getDomAttribute("visibility")).isEqualTo("visible");
        List<String> parts = List.of(".range", ".clock", ".incident");
        List<String> before = parts.stream().map(browser::text).toList();

        browser.driver().navigate().refresh();
        browser.settle();

        assertThat(parts.stream().map(browser::text)).isEqualTo(before);
        assertThat(browser.one(".playback select").getDomProperty("value")).isEqualTo("0.25×");
        assertThat(browser.console()).isEmpty();
    }

    @Test
    void itOpensOnTheCommonestKindThoughAnotherMovedFurther() throws IOException {
        openWritten("""
                duration: 10s
                network: { latency: 250ms }
                netcode: { model: replay, interpolation: 100ms, rewind: 100ms }
                players:
                  - { start: { x: -25m, z: 0, heading: 90deg }, script: [ { move: forward } ] }
                  - { start: { x: 0, z: -80m }, script: [ { press: shoot, at: 1s, every: 500ms } ] }
                timeline: [ { at: 3.2s, event: teleport, player: 2 } ]
                """);

        assertThat(browser.text(".timeline")).contains("correction");
        assertThat(browser.text(".incident .small")).startsWith("shot");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 10})
    void lostSegmentsOfTcpAreDrawn(int loss) throws IOException {
        openWritten("{ duration: 5s, network: { transport: tcp, latency: 50ms, loss: %d%% } }".formatted(loss));

        assertThat(browser.one(".losses").getDomAttribute("d").isEmpty()).isEqualTo(loss == 0);
        assertThat(browser.text(".bands").contains("a lost packet")).isEqualTo(loss > 0);
    }

    @Test
    void aProgramsWatchedLinesAreShownAndAnOlderRecordingOpens() throws IOException {
        Programs.need("node");
        Bench.call("new", "--programs", folder.resolve("game/starter.yaml")).exits(0);
        open(bench().write("game/lines.yaml", """
                duration: 2s
                network: { latency: 100ms, loss: 20% }
                programs:
                  server: { command: [node, server.mjs, $PORT] }
                  client: { command: [node, client.mjs, $HOST, $PORT, "1"] }
                  watch:
                    snapshots: { match: "^Snapshot", better: higher }
                    corrections: { match: "^Prediction miss" }
                """), DESK);

        assertThat(browser.text(".timeline")).contains("lines");
        assertThat(browser.text(".incident-lines")).contains("player 1: Snapshot", "player 1: Prediction miss");
        browser.isClean();

        Path results = bench().results().resolve("lines");
        String told = Bench.call("explain", results).exits(0).out();
        JsonNode recording = JsonMapper.shared().readTree(results.resolve("recording.json"));
        recording.at("/story/stretches").forEach(stretch -> ((ObjectNode) stretch).remove(List.of("marks", "lines")));
        Files.writeString(results.resolve("recording.json"), recording.toString());
        assertThat(Bench.call("explain", results).exits(0).out()).isEqualTo(told);
    }
}

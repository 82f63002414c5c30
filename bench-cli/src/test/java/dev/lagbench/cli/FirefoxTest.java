package dev.lagbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every kind of page is drawn in Firefox with the words and the parts that Chromium gives it. */
class FirefoxTest {
    private static final String PARTS = """
            const count = (selector) => document.querySelectorAll(selector).length;
            return [
              document.querySelector("header").textContent,
              ...[...document.querySelectorAll("section")].map((section) => section.id),
              ...["table", "button", "figure", ".ground", ".incident"].map(count),
              [...document.querySelectorAll("figure svg")].every((chart) => chart.childElementCount > 0),
              /NaN|undefined|\\[object/.test(document.body.innerText),
              document.documentElement.scrollWidth > innerWidth,
            ].join("\\n");
            """;

    @TempDir
    Path folder;

    @Test
    void drawsEveryKindOfPage() throws IOException {
        Bench bench = new Bench(folder);
        Files.copy(Path.of("src/test/resources/programs/pinger.mjs"), folder.resolve("pinger.mjs"));
        Files.copy(Path.of("src/test/resources/programs/extras.mjs"), folder.resolve("extras.mjs"));
        Path programs = bench.write("programs.yaml", """
                runs: 1
                duration: 2s
                network: { latency: 40ms, loss: 10% }
                programs:
                  server: { command: [node, pinger.mjs, server] }
                  client: { command: [node, pinger.mjs, client] }
                  settings: { transport: udp, extra: none }
                  watch: { pongs: { match: ^pong, better: higher } }
                """);
        bench.play(
                        "run",
                        programs,
                        "dash-on-4g",
                        "kart-bump",
                        "input-delay",
                        "denied-shot",
                        "--runs",
                        2,
                        "--set",
                        "expect=off")
                .exits(0);
        bench.play(
                        "compare",
                        "dash-on-4g",
                        "--runs",
                        2,
                        "--set",
                        "expect=off",
                        "--vary",
                        "netcode.model=intent,replay",
                        "--vary",
                        "network.loss=0,5%,10%")
                .exits(0);
        Path late = bench.write("late.yaml", """
                duration: 5s
                network: { latency: 100ms }
                netcode: intent
                players: [ { script: [ { press: dash, at: 1s } ] } ]
                timeline: [ { at: 0.9s, for: 1s, event: outage } ]
                expect: [ "rollback_delay.p50 < 1.5s" ]
                """);
        bench.play("tune", late, "--runs", 12, "--highest", "netcode.timeout=500ms..2s:500ms")
                .exits(0);
        List<Path> pages = bench.resultFiles().keySet().stream()
                .filter(name -> name.endsWith(".html"))
                .map(bench.results()::resolve)
                .toList();
        assertThat(pages)
                .as("five reports, their index, a comparison and a tuning")
                .hasSize(8);

        try (Browser chromium = Browser.start();
                Firefox firefox = Firefox.start(folder.resolve("profile"))) {
            for (Path page : pages) {
                chromium.open(page, 1200);
                firefox.open(page);
                assertThat(firefox.evaluate(PARTS).asString())
                        .as(page.toString())
                        .isEqualTo(chromium.driver().executeScript(PARTS))
                        .endsWith("true\nfalse\nfalse");
            }
        }
    }
}

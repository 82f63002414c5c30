package dev.lagbench.cli.usercode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.cli.Bench;
import dev.lagbench.cli.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Games in JavaScript and Python, beside the same games in Java. */
@Timeout(120)
class ChildGameTest {
    private Bench bench;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        bench = new Bench(folder);
    }

    @ParameterizedTest
    @CsvSource({"node,js,replay", "node,js,tick", "python3,python,replay", "python3,python,tick"})
    void theExamplesCountAlike(String executable, String language, String model) {
        Programs.need(executable);
        JsonNode java = example("java", model);
        assertThat(java.at("/counters/corrections/count").asInt()).isPositive();
        assertAlike(example(language, model), java);
    }

    private JsonNode example(String language, String model) {
        Path scenario = Programs.EXAMPLES.resolve(language + "-game/scenario.yaml");
        return bench.play("run", scenario, "--runs", 2, "--set", "netcode=" + model, "--json")
                .exits(0)
                .json();
    }

    private static void assertAlike(JsonNode actual, JsonNode expected) {
        for (String part : List.of("counters", "histograms", "violations")) {
            assertThat(actual.get(part)).as(part).isEqualTo(expected.get(part));
        }
    }

    private Path brawl(String code) throws IOException {
        if (Files.notExists(bench.folder().resolve("_brawl.yaml"))) {
            for (String name : List.of("_brawl.yaml", "brawl.mjs", "brawl.py", "mangle.py")) {
                Files.copy(Programs.FOLDER.resolve(name), bench.folder().resolve(name));
            }
        }
        return bench.write("brawl.yaml", "extends: _brawl.yaml\ngame: { " + code + " }");
    }

    @ParameterizedTest
    @ValueSource(strings = {"netcode=replay", "netcode=tick", "netcode=intent", "netcode=peer", "game.drift=1%"})
    void allThatAJavaGameCanDoCountsAlike(String setting) throws IOException {
        Programs.need("node");
        Programs.need("python3");
        JsonNode java = brawl("source: '" + Programs.FOLDER.resolve("Brawl.java") + "'", setting);
        assertThat(java.at("/counters/commands.refused.resting/count").asInt()).isPositive();
        assertAlike(brawl("command: [node, brawl.mjs]", setting), java);
        assertAlike(brawl("command: [python3, brawl.py]", setting), java);
    }

    private JsonNode brawl(String code, String setting) throws IOException {
        Bench.Outcome outcome = bench.play("run", brawl(code), "--set", setting, "--json");
        assertThat(outcome.status()).as(outcome.err()).isLessThan(2);
        return outcome.json();
    }

    @ParameterizedTest
    @ValueSource(strings = {"replay", "{model: tick, interpolation: 80ms, rewind: 200ms}", "intent", "peer"})
    void fieldsEntitiesTimedButtonsAndShotsCountAlike(String model) throws IOException {
        Programs.need("node");
        Programs.need("python3");
        JsonNode java = fleet("source: Fleet.java", model);
        assertThat(java.at("/counters/commands.refused.malformed/count").asInt())
                .isEqualTo(2);
        assertThat(java.at("/counters/commands.refused.not_controlled/count").asInt())
                .isPositive();
        assertAlike(fleet("command: [node, fleet.mjs]", model), java);
        assertAlike(fleet("command: [python3, fleet.py]", model), java);
    }

    private JsonNode fleet(String code, String model) throws IOException {
        Path games = Programs.EXAMPLES
                .resolve("../scenarios/src/test/resources/games")
                .toAbsolutePath()
                .normalize();
        String game = code.startsWith("source")
                ? "source: '" + games.resolve("Fleet.java") + "'"
                : code + ", folder: '" + games + "'";
        Path scenario = bench.write("fleet.yaml", """
                duration: 8s
                runs: 1
                network: { latency: 120ms, jitter: 30ms, loss: 15%%, stall: 300ms every 2s }
                netcode: %s
                game: { %s }
                players:
                  - count: 2
                    script:
                      - { move: forward }
                      - { hold: beat, for: 3ms, every: 20ms..300ms }
                      - { press: cast, with: { slot: 2, side: left, allies: [1, hauler] }, every: 1s }
                      - { press: fumble, at: 1s }
                      - { press: take, with: { drone: scout }, every: 1s..3s }
                      - { press: take, with: { drone: hauler }, every: 2s..3s }
                      - { press: boost, every: 400ms }
                      - { press: zap, every: 300ms }
                timeline: [ { every: 3s, event: haste } ]
                """.formatted(model, game));
        return bench.play("run", scenario, "--json").exits(0).json();
    }

    @Test
    void theNetcodeStartersRunAsTheyAre() {
        Programs.need("node");
        Programs.need("python3");
        Map<String, JsonNode> reports = new HashMap<>();
        for (String language : List.of("java", "js", "python")) {
            Path scenario = bench.folder().resolve(language + "/mine.yaml");
            Bench.call("new", "--netcode", language, scenario).exits(0);
            reports.put(
                    language,
                    bench.play("run", scenario, "--runs", 2, "--json").exits(0).json());
        }
        assertThat(reports.get("js").at("/counters/shots.hit/count").asInt()).isEqualTo(2 * 20);
        assertAlike(reports.get("python"), reports.get("js"));
        bench.play("run", bench.folder().resolve("js/mine.yaml"), "--set", "netcode.rewind=0")
                .exits(1);
    }

    @Test
    void oneChildServesCasesWithDifferentSettings() throws IOException {
        Programs.need("node");
        JsonNode java = paces("source: '" + Programs.FOLDER.resolve("Brawl.java") + "'");
        JsonNode child = paces("command: [node, brawl.mjs]");
        assertThat(java.at("/0/report/histograms")).isNotEqualTo(java.at("/1/report/histograms"));
        assertAlike(child.at("/0/report"), java.at("/0/report"));
        assertAlike(child.at("/1/report"), java.at("/1/report"));
    }

    private JsonNode paces(String code) throws IOException {
        return bench.play("compare", brawl(code), "--vary", "game.pace=slow,fast", "--threads", 1, "--json")
                .exits(0)
                .json()
                .get("cases");
    }

    /** Plays an example with one line put in front of another. */
    private Bench.Outcome planted(String executable, String before, String line) throws IOException {
        Programs.need(executable);
        boolean js = executable.equals("node");
        Path example = Programs.EXAMPLES.resolve(js ? "js-game" : "python-game");
        String name = js ? "game.mjs" : "game.py";
        String source = Files.readString(example.resolve(name));
        assertThat(source).containsOnlyOnce(before);
        bench.write(name, source.replace(before, line + "; " + before));
        Path scenario = bench.write("scenario.yaml", Files.readString(example.resolve("scenario.yaml")));
        return bench.play("run", scenario, "--runs", 1, "--duration", "10s", "--json");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            node    | me.move(       | globalThis.n = (globalThis.n ?? 0) + 1; me.add(gold, n)    | unrepeatable_step | 'gold'
            node    | me.move(       | me.set(gold, Date.now())                                   | unrepeatable_step | 'gold'
            python3 | me.move(       | walk.n = getattr(walk, 'n', 0) + 1; me.add(gold, walk.n)   | unrepeatable_step | 'gold'
            python3 | me.move(       | import time; me.set(gold, int(time.time() * 1000))         | unrepeatable_step | 'gold'
            node    | me.move(       | me.add(gold, +step.authoritative)                          | undeclared_write  | 'gold'
            node    | world.grant(   | world.players[player].add(gold, 1)                         | undeclared_write  | 'gold'
            python3 | world.grant(   | world.players[player].add(gold, 1)                         | undeclared_write  | 'gold'
            node    | me.move(       | step.outcome(0, feed(1))                                   | client_outcome    | client
            python3 | return "tired" | me.add(gold, 1)                                            | check_writes      | 'gold'
            python3 | return "tired" | return None                                                | unsettled_command | None
            node    | me.add(energy  | me.dig()                                                   | faulted_command   | game.mjs:
            python3 | me.add(energy  | me.dig()                                                   | faulted_command   | game.py:
            """)
    void aPlantedMistakeIsNamed(String executable, String before, String line, String check, String detail)
            throws IOException {
        JsonNode violations = planted(executable, before, line).exits(1).json().get("violations");
        assertThat(violations).anySatisfy(violation -> {
            assertThat(violation.get("check").asString()).isEqualTo(check);
            assertThat(violation.get("message").asString()).contains(detail, "tick");
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            node    | game.mjs | if (step.tick === 400) me.fly()  | me.fly is not a function
            python3 | game.py  | 1 / (step.tick - 400)            | ZeroDivisionError
            """)
    void anExceptionNamesTheLineTheRunAndTheTick(String executable, String file, String line, String error)
            throws IOException {
        String err = planted(executable, "me.move(", line).exits(3).err();
        long number = 1
                + Files.readAllLines(bench.folder().resolve(file)).stream()
                        .takeWhile(text -> !text.contains(line))
                        .count();
        assertThat(err)
                .contains("run 1", "tick 400", error, file + ":" + number)
                .doesNotContain("dev.lagbench");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            node    | if (step.tick === 400) { console.log('bye'); process.exit(7) } | status 7   | bye
            python3 | step.tick == 400 and (print('bye'), exit(7))                   | status 7   | bye
            node    | if (step.tick === 400) me.set(gold, 0 / 0)                     | tick 400   | 'gold' is not
            python3 | step.tick == 400 and me.set(gold, float('inf'))                | tick 400   | 'gold' is not
            """)
    void aFailureGivesTheVirtualTime(String executable, String line, String one, String other) throws IOException {
        assertThat(planted(executable, "me.move(", line).exits(3).err())
                .contains(one, other)
                .containsPattern("at \\d+\\.\\d{3}s");
    }

    @Test
    void aSettingThatEveryGameHasIsRefused() throws IOException {
        Programs.need("python3");
        bench.write("g.py", "import lagbench; lagbench.serve_game('g', None, {'drift': lagbench.Setting(1)})");
        bench.play("run", bench.write("s.yaml", "game: { command: [python3, g.py] }"))
                .isRefused("'drift'", "another name");
    }

    @Test
    void aCommandHasToBeAList() throws IOException {
        bench.play("run", bench.write("s.yaml", "game: { command: node game.mjs }"))
                .isRefused("[node, game.mjs]");
    }

    @Test
    void anInheritedCommandRunsBesideItsOwnFileAndTheReportSaysSo() throws IOException {
        Programs.need("node");
        brawl("command: [node, brawl.mjs]");
        JsonNode report = bench.play("run", bench.write("deep/s.yaml", "extends: ../brawl.yaml"), "--json")
                .exits(0)
                .json();
        Path again = bench.write("deep/again.yaml", report.get("scenario").toString());
        assertAlike(bench.play("run", again, "--json").exits(0).json(), report);
    }

    @ParameterizedTest
    @ValueSource(strings = {"hello", "create", "spawn", "step", "check", "apply", "world", "event", "change"})
    void aSpoiledReplyGivesAResultOrAMessage(String type) throws IOException {
        Programs.need("python3");
        for (int seed = 0; seed < Integer.getInteger("seeds", 3); seed++) {
            Path scenario = brawl("command: [python3, mangle.py, brawl.py, " + type + ", " + seed + "]");
            Bench.Outcome outcome = bench.play("run", scenario, "--duration", "4s");
            assertThat(outcome.err())
                    .as("seed %d", seed)
                    .doesNotContain("\tat ", "Exception", "Traceback", "hung", "\u001b");
            assertThat(outcome.status() < 2 ? outcome.out() : outcome.err()).isNotBlank();
        }
    }

    @Test
    void theTranscriptInTheDocsIsReal() throws IOException {
        Programs.need("node");
        Programs.need("python3");
        Path log = bench.folder().resolve("log");
        String command = "game.command=[python3, '%s', '%s', node, game.mjs]"
                .formatted(Programs.FOLDER.resolve("record.py"), log);
        Path scenario = Programs.EXAMPLES.resolve("js-game/scenario.yaml");
        String folder = "game.folder=" + scenario.getParent();
        bench.play("run", scenario, "--runs", 1, "--duration", "5s", "--set", command, "--set", folder);
        List<String> shown = withoutIds(Files.readAllLines(Path.of("../docs/protocol.md")).stream()
                .dropWhile(line -> !line.equals("### A game's transcript"))
                .dropWhile(line -> !line.startsWith("> "))
                .takeWhile(line -> !line.equals("```"))
                .filter(line -> !line.isEmpty()));
        assertThat(shown).hasSizeGreaterThan(10);
        assertThat(withoutIds(Files.readAllLines(log).stream())).containsSubsequence(shown);
    }

    /** On a slow machine a spare child is stopped, and the next one counts from 1 again. */
    private static List<String> withoutIds(Stream<String> lines) {
        return lines.map(line -> line.replaceFirst("\"id\":\\d+", "")).toList();
    }
}

package dev.lagbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Damaged options and saved files give a result or a message, never a crash. {@code -Dfuzz=N} sets the rounds. */
class FuzzTest {
    private static final int ROUNDS = Integer.getInteger("fuzz", 25);
    private static final JsonMapper JSON = JsonMapper.shared();
    private static final List<String> PIECES = List.of(
            "",
            ".",
            "..",
            ",",
            ":",
            "=",
            "<",
            "/",
            "%",
            "-",
            "0",
            "[",
            "]",
            "{",
            "}",
            "'",
            "\"",
            " ",
            "\n",
            "\0",
            "*a",
            "&a ",
            "#",
            "1e999",
            "1e-999",
            "99999999999999999999",
            "NaN",
            "off",
            "ticks",
            "é",
            "\ud83d",
            "٣");
    private static final List<String> VALUES = List.of(
            "null",
            "0",
            "-1",
            "1",
            "0.5",
            "2147483647",
            "9223372036854775807",
            "1e308",
            "\"\"",
            "\"x\"",
            "\"rtt\"",
            "true",
            "[]",
            "[null]",
            "[0]",
            "{}");

    private final Random random = new Random(1);
    /** The first input that reached each crash, by the place of the crash. */
    private final Map<String, String> crashes = new TreeMap<>();

    private Bench bench;
    private Path scenario;
    private int refused;

    @BeforeEach
    void writeScenario(@TempDir Path folder) throws IOException {
        bench = new Bench(folder);
        scenario = bench.write("s.yaml", """
                duration: 1s
                runs: 2
                network: { latency: 100ms, loss: 20% }
                netcode: { model: intent, timeout: 150ms }
                players: [ { name: p, script: [ { press: dash, every: 300ms } ] } ]
                timeline: [ { at: 0, for: 100ms, event: stall } ]
                expect: [ "timeouts.rate <= 100%", "rtt.p95 < 1s" ]
                """);
    }

    @AfterEach
    void nothingCrashedAndTheDamageWasMet() {
        assertThat(crashes).isEmpty();
        assertThat(refused).isPositive();
    }

    @Test
    void expectations() {
        for (int i = 0; i < ROUNDS; i++) {
            String line = mistyped("timeouts.rate < 20%", "rtt.p99.9 <= 17 ticks", "bytes.up.per_run>1.2kB");
            attempt(line, "run", scenario, "--set", "expect=" + JSON.writeValueAsString(List.of(line)));
        }
    }

    @Test
    void options() {
        for (int i = 0; i < ROUNDS; i++) {
            String set = mistyped("players.p.script.1.every=1s..2s", "network={ loss: 2% }", "timeline.1.for=1s");
            attempt(set, "run", scenario, "--set", set);
            String vary = mistyped("network.loss=0%..2%:2%", "netcode={ model: intent },'tick'", "seed=1..2:1,5");
            attempt(vary, "compare", scenario, "--vary", vary);
            String range = mistyped("netcode.timeout=100ms..101ms", "players.p.count=1..2");
            attempt(range, "tune", scenario, "--lowest", range, "--set", "expect=[rtt.max < 0]");
            String shard = mistyped("1/2");
            attempt(shard, "run", scenario, "--shard", shard);
        }
    }

    @Test
    void savedReports() throws IOException {
        String sound = bench.play("run", scenario, "--json").exits(0).out();
        Path other = bench.write("other/report.json", sound);
        for (int i = 0; i < ROUNDS; i++) {
            JsonNode report = JSON.readTree(sound);
            String damage = damage(i % 2 == 0 ? report : report.get("batches"));
            attempt(damage, "compare", other, bench.write("report.json", report.toString()));
        }
    }

    @Test
    void baselines() throws IOException {
        Path folder = bench.folder().resolve("base");
        bench.play("run", scenario, "--baseline", folder, "--update-baseline").exits(0);
        String sound = Files.readString(folder.resolve("s.json"));
        for (int i = 0; i < ROUNDS; i++) {
            JsonNode baseline = JSON.readTree(sound);
            String damage = damage(i % 2 == 0 ? baseline : baseline.get("batches"));
            bench.write("base/s.json", baseline.toString());
            attempt(damage, "run", scenario, "--baseline", folder);
        }
    }

    /** Unpacked, edited and packed again, so that gzip sees nothing wrong. */
    @Test
    void shards() throws IOException {
        bench.play("run", scenario, "--shard", "1/1").exits(0);
        Path file = bench.results().resolve("s.1-of-1.shard");
        String sound;
        try (InputStream bytes = new GZIPInputStream(Files.newInputStream(file))) {
            sound = new String(bytes.readAllBytes(), UTF_8);
        }
        for (int i = 0; i < ROUNDS; i++) {
            List<JsonNode> lines = sound.lines().map(JSON::readTree).toList();
            String damage = damage(pick(lines.subList(0, lines.size() - 1)));
            try (OutputStream bytes = new GZIPOutputStream(Files.newOutputStream(file))) {
                bytes.write(lines.stream()
                        .map(JsonNode::toString)
                        .collect(Collectors.joining("\n"))
                        .getBytes(UTF_8));
            }
            attempt(damage, "merge", file);
        }
    }

    private void attempt(String input, Object... args) {
        Bench.Outcome outcome = bench.play(args);
        refused += outcome.status() == 2 ? 1 : 0;
        if (outcome.status() > 2
                || outcome.err().contains("Exception")
                || (outcome.status() == 2 && outcome.err().isBlank())) {
            String place = outcome.err()
                    .lines()
                    .filter(line -> line.contains("at dev.lagbench"))
                    .findFirst()
                    .orElse("");
            crashes.putIfAbsent(
                    place, input + " gave " + outcome.err().lines().limit(2).toList() + "\n");
        }
    }

    private String mistyped(String... sound) {
        StringBuilder text = new StringBuilder(pick(List.of(sound)));
        for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
            int at = random.nextInt(text.length() + 1);
            text.replace(at, at + random.nextInt(3), pick(PIECES));
        }
        return text.toString();
    }

    /** Replaces or removes one value, at any depth, and says which. */
    private String damage(JsonNode parent) {
        String key =
                parent.isArray() ? "" + random.nextInt(parent.size()) : pick(new ArrayList<>(parent.propertyNames()));
        JsonNode child = parent.isArray() ? parent.get(Integer.parseInt(key)) : parent.get(key);
        if (!child.isEmpty() && random.nextInt(6) > 0) {
            return key + "/" + damage(child);
        }
        String value = pick(VALUES);
        if (random.nextInt(6) == 0) {
            return key + " without "
                    + (parent instanceof ArrayNode items
                                    ? items.remove(Integer.parseInt(key))
                                    : ((ObjectNode) parent).remove(key))
                            .getNodeType();
        }
        if (parent instanceof ArrayNode items) {
            items.set(Integer.parseInt(key), JSON.readTree(value));
        } else {
            ((ObjectNode) parent).set(key, JSON.readTree(value));
        }
        return key + " = " + value;
    }

    private <T> T pick(List<T> from) {
        return from.get(random.nextInt(from.size()));
    }
}

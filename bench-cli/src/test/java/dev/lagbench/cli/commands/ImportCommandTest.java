package dev.lagbench.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.lagbench.cli.Bench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ImportCommandTest {
    private static final Path PUBLIC = Path.of("../../shared/data");

    @TempDir
    Path folder;

    private Path log(String name, int pings, IntFunction<Object> time) throws IOException {
        return new Bench(folder)
                .write(
                        name,
                        IntStream.range(0, pings)
                                .filter(i -> i % 20 != 10)
                                .mapToObj(i -> "[" + (1_700_000_000 + i) + "] 64 bytes from h: icmp_seq=" + i
                                        + " ttl=57 time=" + time.apply(i) + " ms\n")
                                .collect(Collectors.joining()));
    }

    private JsonNode run(String yaml) throws IOException {
        Bench bench = new Bench(folder);
        return bench.play("run", bench.write("s.yaml", yaml), "--json").exits(0).json();
    }

    @Test
    void theOutputIsAScenarioThatGivesTheRecordingsRoundTrips() throws IOException {
        Random random = new Random(1);
        Path log = log("ping.txt", 4000, i -> 100 + 10 * random.nextGaussian());
        String block = Bench.call("import", log).exits(0).out();
        assertThat(block).contains("4000 sent, 3800 received, 5% lost", "It fits", "loss: 2.53%");
        JsonNode delay = run(block).at("/histograms/delay.up");
        assertThat(delay.get("p50").asDouble()).isCloseTo(50, withinPercentage(5));
        assertThat(delay.get("sd").asDouble()).isCloseTo(10 / Math.sqrt(2), withinPercentage(15));
    }

    @Test
    void aReplayAsksForAnIntervalThatItsLogLacks() throws IOException {
        Bench bench = new Bench(folder);
        Path log = bench.write("mac.txt", "64 bytes from h: icmp_seq=0 ttl=5 time=80 ms\n");
        assertThat(Bench.call("import", log).exits(0).out()).contains("if its pings were 1s apart");
        assertThat(bench.play("run", bench.write("s.yaml", "network: { trace: mac.txt }"))
                        .exits(2)
                        .err())
                .contains("'interval'");
        assertThat(run("runs: 1\nnetwork: { trace: { file: mac.txt, interval: 200ms } }")
                        .at("/histograms/delay.up/p50")
                        .asDouble())
                .isCloseTo(40, withinPercentage(2));
    }

    @Test
    void samplesAreChosenAlikeInAnImportAndInATrace() throws IOException {
        Path table = new Bench(folder).write("t.csv", "time_s,host,rtt_ms,loss\n0,a,2,7\n0,b,80,7\n1,a,2,7\n1,b,0,7\n");
        assertThat(Bench.call("import", table, "--host", "b", "--unclear", "skip", "--loss-column", "ignore")
                        .exits(0)
                        .out())
                .contains("1 sent, 1 received", "p50 80ms", "host: b", "unclear: skip", "loss_column: ignore");
        assertThat(run("runs: 1\nnetwork: { trace: { file: t.csv, host: b, unclear: skip, loss_column: ignore } }")
                        .at("/histograms/delay.up/p50")
                        .asDouble())
                .isCloseTo(40, withinPercentage(2));
    }

    @Test
    void spikesNeedTheTraceItselfWhateverItsName() throws IOException {
        Path log = log("a \"b\" #c: é.txt", 200, i -> i / 5 == 8 ? 900 : 20);
        String block = Bench.call("import", log, "--interval", "2s").exits(0).out();
        assertThat(block).contains("Only the trace itself will do", "at 80s for 10s: round trips up to 900ms");
        assertThat(run(block).at("/histograms/delay.up/max").asDouble()).isCloseTo(450, within(1.0));
    }

    @Test
    void pathsAreRelativeToTheirFileAndTheReportPlaysTheSameAgain() throws IOException {
        Bench bench = new Bench(folder);
        log("base/ping.txt", 400, i -> 20 + i % 7);
        bench.write("base/_link.yaml", "network: { trace: ping.txt, up: { loss: 1% } }");
        String yaml = "extends: base/_link.yaml\nruns: 2\nduration: 10s\nplayers: [ { count: 2 } ]";
        JsonNode report = run(yaml);
        assertThat(report.toString()).contains("\"base/ping.txt\"").doesNotContain(folder.toString());
        assertThat(run(report.get("scenario").toString())).isEqualTo(report);
        assertThat(bench.play("run", bench.write("s.yaml", yaml)).out()).contains("trace base/ping.txt (10% covered)");
    }

    @Test
    void aTimelinesTraceStartsWithItsEntry() throws IOException {
        log("ping.txt", 9, i -> i == 0 ? 200 : 20);
        JsonNode report = run(
                "runs: 1\nduration: 5s\ntimeline: [ { at: 3s, for: 1s, network: { trace: { file: ping.txt, start: 0 } } } ]");
        assertThat(report.at("/histograms/delay.up/max").asDouble()).isCloseTo(100, within(0.2));
    }

    @Test
    void runsTogetherPlayTheWholeRecordingOnce() throws IOException {
        log("ping.txt", 8, i -> 100 + 2 * i);
        JsonNode delay =
                run("runs: 8\nduration: 1s\nnetwork: { trace: ping.txt }").at("/histograms/delay.up");
        assertThat(delay.get("min").asDouble()).isCloseTo(50, within(0.1));
        assertThat(delay.get("mean").asDouble()).isCloseTo(53.5, within(0.1));
        assertThat(delay.get("max").asDouble()).isCloseTo(57, within(0.1));
    }

    @Test
    void badInputExitsTwo() throws IOException {
        Path notes = new Bench(folder).write("notes.txt", "Nothing to see.");
        Bench.call("import", notes).isRefused("notes.txt", "ping", "irtt", "CSV", "Mahimahi");
        Bench.call("import", folder).isRefused("cannot be read");
        Bench.call("import", folder.resolve("gone")).isRefused("no such file");
        Bench.call("import", notes, "--interval", "5").isRefused("5ms or 5s");
    }

    /** The figures are those of each tool's own summary, which has more digits than its lines, or under Windows fewer. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            ping/linux-O-D-noanswer.txt,      20,   19,   28.15,  33.53,  39.84,  0.06
            ping/linux-dup.txt,               2,    2,    0.586,  0.7235, 0.861,  0.001
            ping/busybox.txt,                 4,    4,    1.281,  1.345,  1.408,  0.001
            ping/linux-outage.txt,            19,   11,   0.646,  73.8,   797,    0.06
            ping/windows-de.txt,              4,    4,    11,     12,     18,     0.99
            ping/windows-ja.txt,              4,    4,    4,      5,      7,      0.99
            ping/windows-en.txt,              10,   10,   56,     107,    194,    0.99
            ping/windows-en-timeout.txt,      10,   9,    0,      14,     33,     0.99
            ping/macos-timeout-nosummary.txt, 31,   7,    14.62,  19.84,  33.90,  0.005
            latency/5g-urban.txt,             4000, 4000, 12,     19.75,  261,    0.005
            latency/irtt.json,                5,    5,    16.065, 16.617, 17.292, 0.001
            """)
    void publicRecordingsGiveTheirFigures(
            String file, int sent, int received, double min, double mean, double max, double slack) {
        JsonNode json = published(file).exits(0).json();
        assertThat(json.get("sent").asInt()).isEqualTo(sent);
        assertThat(json.get("received").asInt()).isEqualTo(received);
        assertThat(Stream.of("min", "mean", "max")
                        .mapToDouble(stat -> json.at("/rtt_ms/" + stat).asDouble())
                        .toArray())
                .containsExactly(new double[] {min, mean, max}, within(slack));
    }

    @ParameterizedTest
    @CsvSource({"down, 4.56e6, 1123", "up, 1.91e6, 4061"})
    void publicTracesGiveTheirFigures(String way, double bitsPerSecond, int longestGap) {
        JsonNode json =
                published("mahimahi/ATT-LTE-driving-2016." + way).exits(0).json();
        assertThat(json.get("mean_bits_per_second").asDouble()).isCloseTo(bitsPerSecond, within(5000.0));
        assertThat(json.at("/episodes/0/length_ms").asInt()).isEqualTo(longestGap);
    }

    @Test
    void aPublicLogWithNoRepliesIsRefused() {
        published("ping/linux-unreachable.txt").isRefused("3 sent, 0 received");
    }

    private static Bench.Outcome published(String file) {
        assumeTrue(Files.isDirectory(PUBLIC), "the public recordings are not beside the project");
        return Bench.call("import", PUBLIC.resolve(file), "--json");
    }
}

package dev.lagbench.cli.commands;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.cli.Bench;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShardsTest {
    /** More runs than batches, two groups, a recording, both kinds of warning, and a line that fails. */
    private static final String RICH = """
            name: rich
            duration: 4s
            runs: 45
            seed: 8999999999999999
            netcode: { model: intent, timeout: 300ms }
            network: { latency: 100ms, jitter: 30ms, loss: 10%, duplicate: 0.0000001% }
            players:
              - { name: zed, count: 2, script: [ { press: dash, every: 1s } ], expect: [ "timeouts.rate < 90%" ] }
              - { name: abe, network: { trace: { file: link.csv, interval: 100ms } }, start: { x: 0.1m } }
            timeline: [ { at: 1s, for: 1s, event: outage }, { at: 9s, for: 1s, event: stall } ]
            expect: [ "timeouts == 0", "confirm_time.p95 < 1.234s" ]
            """;

    @TempDir
    Path folder;

    private Bench alone;
    private Bench merged;
    private Path shards;
    private Path small;

    @BeforeEach
    void setUp() throws IOException {
        alone = new Bench(folder.resolve("alone"));
        merged = new Bench(folder.resolve("merged"));
        shards = folder.resolve("shards");
        small = alone.write("suite/small.yaml", "duration: 2s\nruns: 3\nnetwork: { latency: 80ms, loss: 20% }");
    }

    private Path rich() throws IOException {
        recording(90);
        return alone.write("suite/rich.yaml", RICH);
    }

    private Path recording(int millis) throws IOException {
        return alone.write("suite/link.csv", "rtt_ms\n" + ("40\n55\n" + millis + "\n").repeat(400));
    }

    private static Bench.Outcome shard(String share, Path out, Object... command) {
        return Bench.call(Stream.concat(Arrays.stream(command), Stream.of("--shard", share, "--out", out))
                .toArray());
    }

    private void shardAll(int count, Object... command) {
        for (int i = 1; i <= count; i++) {
            shard(i + "/" + count, shards, command).exits(0);
        }
    }

    private Path smallShard(int index) {
        return shards.resolve("small." + index + "-of-2.shard");
    }

    private void assertSame(Bench.Outcome expected, Bench.Outcome actual) throws IOException {
        actual.exits(expected.status());
        assertThat(actual.out().replace(merged.results().toString(), "OUT"))
                .isEqualTo(expected.out().replace(alone.results().toString(), "OUT"));
        assertThat(merged.resultFiles()).isNotEmpty().isEqualTo(alone.resultFiles());
    }

    private void assertRefused(String... parts) {
        merged.play("merge", shards).isRefused(parts);
        assertThat(merged.results()).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 7})
    void mergedShardsGiveTheBytesOfOneProcessWithoutTheScenario(int count) throws IOException {
        Path scenario = rich();
        Bench.Outcome whole = alone.play("run", scenario).exits(1);
        assertThat(whole.out()).contains("never touched a packet", "past the end", "% covered");
        shardAll(count, "run", scenario);
        Files.delete(scenario);
        Files.delete(recording(0));

        assertSame(whole, merged.play("merge", shards));
    }

    /** A shard plays the run and then records it, where {@code run} does both at once. */
    @ParameterizedTest
    @ValueSource(strings = {"intent", "replay", "tick", "peer"})
    void anOnlyRunGivesTheSameBytesWhenItIsRecordedAsItPlays(String model) throws IOException {
        Object[] command = {"run", small, "--runs", 1, "--duration", "20s", "--set", "netcode=" + model};
        shardAll(1, command);

        assertSame(alone.play(command).exits(0), merged.play("merge", shards));
    }

    @Test
    void aSuiteMergesFromFoldersOfItsOwnInAnyOrder() throws IOException {
        Path suite = rich().getParent();
        List<Object> merge = new ArrayList<>(List.of("merge", "--json"));
        for (int i : new int[] {3, 1, 2}) {
            shard(i + "/3", shards.resolve(i + "/deep"), "run", suite).exits(0);
            merge.add(shards.resolve("" + i));
        }
        assertSame(alone.play("run", suite, "--json"), merged.play(merge.toArray()));
    }

    @Test
    void separateCommandsThatShareAFolderMergeIntoOneSuite() throws IOException {
        Path rich = rich();
        shardAll(2, "run", small);
        shardAll(3, "run", rich);
        assertSame(alone.play("run", rich, small), merged.play("merge", smallShard(2), shards));
    }

    @Test
    void aComparisonMergesToTheBytesOfOneProcess() throws IOException {
        Object[] compare = {
            "compare", small, "--vary", "netcode.model=replay,intent", "--vary", "netcode.timeout=1s,200ms"
        };
        shardAll(5, compare);
        assertSame(alone.play(compare), merged.play("merge", shards));
        assertThat(merged.play("merge", shards, "--csv").out())
                .isIn(alone.resultFiles().values());
        merged.play("merge", shards, "--baseline", folder).isRefused("a comparison has no baseline");
        shardAll(5, "run", small);
        merged.play("merge", shards).isRefused("do not match", "bench compare");
    }

    @Test
    void mergeWritesAndChecksTheBaselineThatRunDoes() throws IOException {
        Path suite = small.getParent();
        Bench baseline = new Bench(folder.resolve("base"));
        Bench other = new Bench(folder.resolve("other"));
        alone.play("run", suite, "--runs", 20, "--max-runs", 20, "--baseline", baseline.results(), "--update-baseline")
                .exits(0);
        Bench.Outcome worse =
                alone.play("run", suite, "--runs", 20, "--latency", "400ms", "--baseline", baseline.results());
        assertThat(worse.exits(1).out()).contains("bench explain");
        shard("1/1", folder.resolve("same"), "run", suite, "--runs", 20).exits(0);
        shardAll(3, "run", suite, "--runs", 20, "--latency", "400ms");
        shard("1/3", shards, "run", suite, "--baseline", baseline.results()).isRefused("bench merge");
        Files.delete(small);

        assertSame(worse, merged.play("merge", shards, "--baseline", baseline.results()));
        merged.play("merge", folder.resolve("same"), "--baseline", other.results(), "--update-baseline")
                .exits(0);
        assertThat(other.resultFiles()).isNotEmpty().isEqualTo(baseline.resultFiles());
    }

    @Test
    void machinesMayKeepAScenarioUnderDifferentPaths() throws IOException {
        shard("1/2", shards.resolve("b"), "run", small);
        shard("2/2", shards.resolve("a"), "run", merged.write("small.yaml", Files.readString(small)));
        assertSame(alone.play("run", small), merged.play("merge", shards));
    }

    @Test
    void thereMayBeMoreShardsThanRuns() throws IOException {
        shardAll(5, "run", small);
        assertSame(alone.play("run", small, "--json"), merged.play("merge", shards, "--json"));
    }

    @Test
    void theDealGoesOnFromOneScenarioToTheNext() {
        List<Integer> played = Stream.of("1/2", "2/2")
                .map(share -> shard(share, shards, "run", small, "dash-on-4g", "--runs", 1, "--json"))
                .map(outcome -> outcome.json().get("runs").intValue())
                .toList();
        assertThat(played).containsExactly(1, 1);
    }

    @Test
    void aShardIsNoResult() throws IOException {
        Path failing = rich();
        assertThat(shard("1/2", merged.results(), "run", failing).exits(0).out())
                .contains("23 of 45 runs", "no verdict")
                .doesNotContain("PASS", "FAIL");
        assertThat(shard("1/2", merged.results(), "run", failing, "--json")
                        .json()
                        .propertyNames())
                .containsExactly("shard", "of", "runs", "file");
        assertThat(merged.results().toFile().list()).containsExactly("rich.1-of-2.shard");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0/4", "5/4", "1/0", "2", "a/b", "1/100001", "1/99999999999"})
    void aShareThatDoesNotExistIsRefused(String share) {
        shard(share, shards, "run", small).isRefused("--shard", "from 1 to N", share);
    }

    @Test
    void anOutThatCannotBeWrittenIsRefused() {
        shard("1/2", small, "run", small).isRefused("cannot write", "in the way");
    }

    @Test
    void missingShardsAreNamed() {
        shard("2/4", shards, "run", small);
        shard("3/4", shards, "run", small);
        assertRefused("'small' is missing shards 1/4, 4/4");
    }

    @Test
    void aRepeatedShardIsNamed() throws IOException {
        shardAll(2, "run", small);
        Files.copy(smallShard(2), shards.resolve("copy.shard"));
        assertRefused("shard 2/2 of 'small' is repeated", "copy.shard", "small.2-of-2.shard");
    }

    @Test
    void mismatchedShardsAreNamedWithWhatDiffers() throws IOException {
        shardAll(2, "run", small);
        shard("2/2", shards, "run", small, "--seed", 2);
        assertRefused("small.1-of-2.shard", "small.2-of-2.shard", "seed is 1 in one and 2 in the other");
        shard("2/2", shards, "run", small, "--set", "players.1.count=3");
        assertRefused("players.1.count is 1 in one and 3 in the other");
        Files.delete(smallShard(2));
        shard("2/3", shards, "run", small);
        assertRefused("one is shard 1/2 and the other 2/3");
        Files.delete(shards.resolve("small.2-of-3.shard"));
        shard("2/2", shards, "run", small, rich());
        assertRefused("different lists of scenarios");
    }

    @Test
    void aRecordingThatChangedBetweenShardsIsNoticed() throws IOException {
        Path scenario = rich();
        shard("1/2", shards, "run", scenario).exits(0);
        recording(900);
        shard("2/2", shards, "run", scenario).exits(0);
        assertRefused("a recording has the same name but not the same content");
    }

    @Test
    void damageAnywhereInAFileIsNoticed() throws IOException {
        shardAll(2, "run", small);
        byte[] whole = Files.readAllBytes(smallShard(2));
        // The first ten bytes are gzip's header, most of which says nothing about the content.
        for (int back = 1; back < whole.length - 10; back += back < 8 ? 1 : 211) {
            byte[] changed = whole.clone();
            changed[whole.length - back] ^= 0x10;
            Files.write(smallShard(2), changed);
            assertRefused("small.2-of-2.shard is corrupt");
            Files.write(smallShard(2), Arrays.copyOf(whole, whole.length - back));
            assertRefused("small.2-of-2.shard is corrupt");
        }
        Files.writeString(smallShard(2), "");
        assertRefused("small.2-of-2.shard is corrupt");
    }

    @Test
    void aShardFromAnotherVersionIsRefused() throws IOException {
        shardAll(2, "run", small);
        rewrite(smallShard(1), text -> text.replaceFirst("\"version\":\"[^\"]*\"", "\"version\":\"9.9\""));
        assertRefused("small.1-of-2.shard was played by Lagbench 9.9");
        rewrite(smallShard(1), text -> "{\"format\":999}\nanything");
        assertRefused("small.1-of-2.shard is from a newer Lagbench", "999");
    }

    @Test
    void shardsThatDoNotAddUpAreRefused() throws IOException {
        shardAll(2, "run", small);
        rewrite(smallShard(1), text -> text.replaceFirst("\\{\"runs\":1,", "{\"runs\":2,"));
        assertRefused("do not add up to its 3 runs");
    }

    @Test
    void pathsWithNoShardsAreRefused() {
        merged.play("merge", shards).isRefused("there is no file or folder");
        merged.play("merge", small.getParent()).isRefused("there are no shards in");
        merged.play("merge", small).isRefused("small.yaml", "not a shard");
    }

    private static void rewrite(Path file, UnaryOperator<String> edit) throws IOException {
        String text;
        try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
            text = new String(in.readAllBytes(), UTF_8);
        }
        List<String> lines = new ArrayList<>(edit.apply(text).lines().toList());
        lines.remove(lines.size() - 1);
        CRC32 seal = new CRC32();
        seal.update(String.join("", lines).getBytes(UTF_8));
        lines.add(seal.getValue() + "\n");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write(String.join("\n", lines).getBytes(UTF_8));
        }
    }
}

package dev.lagbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Files that cannot be read or written. */
class SturdinessTest {
    private Bench bench;
    private Path scenario;

    @BeforeEach
    void writeScenario(@TempDir Path folder) throws IOException {
        bench = new Bench(folder);
        scenario = bench.write("suite/s.yaml", "{ duration: 1s, runs: 2 }");
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void aPipeThatNobodyFeedsIsNotWaitedFor() throws IOException, InterruptedException {
        Path pipe = scenario.resolveSibling("pipe.yaml");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        bench.play("run", pipe.getParent()).isRefused("pipe.yaml", "a pipe or a device");
        bench.play("run", bench.write("child.yaml", "extends: suite/pipe.yaml")).isRefused("a pipe or a device");
        bench.play("merge", pipe).isRefused("a pipe or a device");
    }

    @Test
    void aReportOfCountlessSmallValuesIsRefused() throws IOException {
        Path report = bench.write("report.json", "{\"format\":1,\"a\":[" + "0,".repeat(2_100_000) + "0]}");
        bench.play("compare", report, report).isRefused("over the limit of 2000000");
    }

    @Test
    void aShardThatWasEditedAndPackedAgainIsRefused() throws IOException {
        bench.play("run", scenario, "--shard", "1/1").exits(0);
        Path file = bench.results().resolve("s.1-of-1.shard");
        String text;
        try (InputStream bytes = new GZIPInputStream(Files.newInputStream(file))) {
            text = new String(bytes.readAllBytes(), UTF_8);
        }
        pack(file, text);
        bench.play("merge", file).exits(0);
        pack(file, text.replace("\"playerMillis\":1000", "\"playerMillis\":2000"));
        bench.play("merge", file).isRefused("corrupt");
    }

    private static void pack(Path file, String text) throws IOException {
        try (OutputStream bytes = new GZIPOutputStream(Files.newOutputStream(file))) {
            bytes.write(text.getBytes(UTF_8));
        }
    }

    @Test
    void aSuiteFileThatCannotBeWrittenLeavesAllThreeAsTheyWere() throws IOException {
        bench.play("run", scenario).exits(0);
        Map<String, String> before = bench.resultFiles();
        before.keySet().removeIf(name -> name.startsWith("s/"));
        Files.createDirectory(bench.results().resolve(".index.html.lagbench-new"));
        bench.play("run", scenario, "--set", "expect=[inputs == 0]").exits(2);
        assertThat(bench.resultFiles()).containsAllEntriesOf(before);
    }

    @Test
    void readOnlyFoldersAreRefusedBeforeAnythingIsReplaced() throws IOException {
        Path baseline = bench.folder().resolve("base");
        bench.play("run", scenario, "--baseline", baseline, "--update-baseline").exits(0);
        Map<String, String> before = bench.resultFiles();
        for (Path folder :
                new Path[] {baseline, bench.results(), bench.results().resolve("s")}) {
            folder.toFile().setWritable(false);
            try {
                assumeFalse(Files.isWritable(folder), "this user may write anywhere");
                bench.play("run", scenario, "--seed", 2, "--baseline", baseline, "--update-baseline")
                        .isRefused("no permission");
                assertThat(bench.resultFiles()).isEqualTo(before);
            } finally {
                folder.toFile().setWritable(true);
            }
        }
    }
}

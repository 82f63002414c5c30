package dev.lagbench.reports.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.reports.Examples;
import dev.lagbench.reports.Slug;
import dev.lagbench.reports.json.HdrFormats;
import dev.lagbench.reports.json.ReportJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResultsFolderTest {
    private static final ScenarioReport FIRST = Examples.report("Dash!", 2);
    private static final ScenarioReport SECOND = Examples.report("dash", 4);

    @TempDir
    Path out;

    private static List<String> names(Path folder) throws IOException {
        return Folders.entriesOf(folder).stream()
                .map(entry -> entry.getFileName().toString())
                .toList();
    }

    private void assertHoldsOnly(ScenarioReport report) throws IOException {
        assertThat(names(out)).containsExactly(ResultsFolder.LOCK, "dash");
        assertThat(names(out.resolve("dash")))
                .containsExactly(
                        "confirm_time.hgrm",
                        "delay.down.hgrm",
                        "delay.up.hgrm",
                        "error.hgrm",
                        "histograms.hlog",
                        "report.html",
                        "report.json");
        assertThat(out.resolve("dash/report.json")).hasContent(ReportJson.of(report));
        assertThat(out.resolve("dash/histograms.hlog")).hasContent(HdrFormats.log(report));
    }

    @Test
    void replacesAnEarlierResult() throws IOException {
        Examples.write(out, FIRST);
        assertThat(Examples.write(out, SECOND)).isEqualTo(out.resolve("dash"));
        assertHoldsOnly(SECOND);
    }

    @ParameterizedTest
    @ValueSource(strings = {"notes.txt", "before.hgrm", "report.json"})
    void neverReplacesAUsersFile(String name) throws IOException {
        Path mine = Files.writeString(Examples.write(out, FIRST).resolve(name), "{\"format\": 1}");
        assertThatThrownBy(() -> ResultsFolder.check(out, List.of("dash"))).hasMessageContaining("--out");
        assertThatThrownBy(() -> Examples.write(out, SECOND)).hasMessageContaining("not part of an earlier result");
        assertThat(mine).hasContent("{\"format\": 1}");
    }

    @Test
    void neverReplacesAFileOrALink() throws IOException {
        Path file = Files.writeString(out.resolve("dash"), "mine");
        assertThatThrownBy(() -> Examples.write(out, FIRST)).hasMessageContaining("a file or a link");
        assertThatThrownBy(() -> Examples.write(file, FIRST)).hasMessageContaining("in the way");
        assertThat(file).hasContent("mine");
        Files.createSymbolicLink(out.resolve("link"), Examples.write(out.resolve("elsewhere"), FIRST));
        assertThatThrownBy(() -> ResultsFolder.check(out, List.of("link"))).hasMessageContaining("a file or a link");
    }

    @Test
    void aFailedWriteLeavesTheEarlierResult() throws IOException {
        Examples.write(out, FIRST);
        Map<String, String> failsAtTheSecond = new TreeMap<>(Map.of("error.hgrm", "new", "no such folder/x", ""));
        assertThatThrownBy(() -> ResultsFolder.replace(out, "dash", FileText.each(failsAtTheSecond)))
                .hasMessageContaining("dash: cannot create");
        assertHoldsOnly(FIRST);
    }

    @Test
    void aKillBetweenTheRenamesIsUndone() throws IOException {
        Path folder = Examples.write(out, SECOND);
        Path kept = Files.move(folder, out.resolve("kept"));
        Files.move(Examples.write(out, FIRST), AtomicWriter.outgoing(folder));
        Files.move(kept, AtomicWriter.incoming(folder));
        ResultsFolder.check(out, List.of("dash"));
        assertHoldsOnly(FIRST);
    }

    /** One of two benches that share a folder. */
    public static void main(String[] args) throws IOException {
        for (int i = 0; i < 20; i++) {
            Examples.write(Path.of(args[0]), FIRST);
        }
    }

    @Test
    void twoProcessesTakeTurns() throws Exception {
        Process other = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        getClass().getName(),
                        out.toString())
                .redirectErrorStream(true)
                .start();
        while (other.isAlive()) {
            Examples.write(out, FIRST);
        }
        assertThat(other.getInputStream()).isEmpty();
        assertThat(other.exitValue()).isZero();
        assertHoldsOnly(FIRST);
    }

    @Test
    void namesThatCollideAreRefusedBeforeAnythingIsWritten() {
        assertThatThrownBy(() -> ResultsFolder.check(out, List.of("Dash 4G", "other", "dash-4g")))
                .hasMessageContaining("'Dash 4G' and 'dash-4g'");
        assertThat(out).isEmptyDirectory();
    }

    @Test
    void everyNameGetsAFolderOfItsOwnInside() throws IOException {
        List<String> names = List.of(
                "../../up",
                "/etc/x",
                "..",
                ".",
                "",
                "🎮",
                "🎲",
                "ダッシュ",
                "ジャンプ",
                "a\0b",
                "NUL",
                "𠮷".repeat(500) + 1,
                "𠮷".repeat(500) + 2,
                "x".repeat(500));
        ResultsFolder.check(out, names);
        for (String name : names) {
            assertThat(Examples.write(out, Examples.report(name, 1)))
                    .hasParent(out)
                    .isDirectory();
        }
        assertThat(Slug.of(" Dash on a phone (4G)")).isEqualTo("dash-on-a-phone-4g");
        assertThat(Slug.of("NUL")).startsWith("nul-");
        assertThat(Slug.of("Cafe" + (char) 0x301)).isEqualTo(Slug.of("café"));
    }
}

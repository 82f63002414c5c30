package dev.lagbench.reports.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.reports.Examples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Folders that several benches write at once, or that one was killed in. */
@Timeout(120)
class SharedFoldersTest {
    private static final List<String> NAMES = List.of("a", "b", "c", "d");
    private static final int UPDATES = 40;

    @TempDir
    Path folder;

    /** Updates a baseline over and over, with a number of runs that tells this process's files from another's. */
    static final class Updater {
        private Updater() {}

        public static void main(String[] args) throws IOException {
            BaselineFolder update = staged(Path.of(args[0]), Integer.parseInt(args[1]));
            System.out.println("ready");
            System.in.readAllBytes();
            for (int i = 0; i < UPDATES; i++) {
                update.commit();
            }
        }
    }

    private static BaselineFolder staged(Path folder, int runs) {
        BaselineFolder baseline = new BaselineFolder(folder);
        for (String name : NAMES) {
            baseline.put(new BaselineFile(Examples.baseline(name, runs), ""), List.of());
        }
        return baseline;
    }

    private List<String> entries() throws IOException {
        return Folders.entriesOf(folder).stream()
                .map(file -> file.getFileName().toString())
                .toList();
    }

    private Process updater(int runs) throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Updater.class.getName(),
                        folder.toString(),
                        Integer.toString(runs))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    @Test
    void updatesTakeTurnsAndAReaderSeesOneOfThemWhole() throws IOException {
        staged(folder, 2).commit();
        List<Process> updaters = new ArrayList<>();
        try {
            for (int runs = 3; runs <= 5; runs++) {
                updaters.add(updater(runs));
            }
            for (Process updater : updaters) {
                assertThat(updater.inputReader().readLine()).isEqualTo("ready");
            }
            for (Process updater : updaters) {
                updater.getOutputStream().close();
            }
            do {
                List<Integer> runs = new BaselineFolder(folder)
                        .read(NAMES).values().stream()
                                .map(file -> file.baseline().total().runs().size())
                                .toList();
                assertThat(runs).hasSameSizeAs(NAMES).containsOnly(runs.get(0));
            } while (updaters.stream().anyMatch(Process::isAlive));
            assertThat(updaters).extracting(Process::exitValue).containsOnly(0);
            assertThat(entries()).containsExactly("a.json", "b.json", "c.json", "d.json");
        } finally {
            updaters.forEach(Process::destroyForcibly);
        }
    }

    @Test
    void theNextUpdateRemovesWhatAKilledOneLeftAndNothingElse() throws IOException {
        for (String left : List.of(".lagbench-new", ".lagbench-new8812", ".lagbench-new-notes")) {
            Files.writeString(Files.createDirectory(folder.resolve(left)).resolve("a.json"), "{");
        }
        Files.createFile(
                Files.createDirectory(folder.resolve(BaselineFolder.PENDING)).resolve(".DS_Store"));
        Files.createFile(folder.resolve(".lagbench-update.lock"));
        staged(folder, 2).commit();
        assertThat(entries()).containsExactly(".lagbench-new-notes", "a.json", "b.json", "c.json", "d.json");
    }

    @Test
    void anyRunTidiesTheResultsOfAScenarioThatWasCutShort() throws IOException {
        Path earlier = Examples.write(folder, Examples.report("gone", 2));
        Files.move(earlier, AtomicWriter.outgoing(earlier));
        Files.createFile(Files.createDirectory(AtomicWriter.incoming(earlier)).resolve("report.part"));
        ResultsFolder.check(folder, List.of("other"));
        assertThat(entries()).containsExactly(ResultsFolder.LOCK, "gone");
        assertThat(earlier.resolve(ResultsFolder.REPORT)).exists();
    }
}

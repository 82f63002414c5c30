package dev.lagbench.reports.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.analysis.stats.Stat;
import dev.lagbench.reports.Examples;
import dev.lagbench.reports.json.DigestJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BaselineFolderTest {
    private static final List<String> NAMES = List.of("a", "b", "c");

    @TempDir
    Path folder;

    private BaselineFolder staged(int runs, String... names) {
        BaselineFolder baseline = new BaselineFolder(folder);
        for (String name : names) {
            baseline.put(new BaselineFile(Examples.baseline(name, runs), ""), List.of());
        }
        return baseline;
    }

    private List<String> held() throws IOException {
        return new BaselineFolder(folder)
                .read(NAMES).values().stream()
                        .map(file -> file.baseline().name()
                                + file.baseline().total().runs().size())
                        .toList();
    }

    @Test
    void anUpdateThatFailsWhileWritingLeavesTheOldBaseline() throws IOException {
        staged(2, "a", "b").commit();
        BaselineFolder update = staged(3, "a", "b");
        update.remove("no such folder/z.json");
        assertThatThrownBy(update::commit).hasMessageContaining("cannot update the baseline");
        assertThat(held()).containsExactly("a2", "b2");
        assertThat(Folders.entriesOf(folder)).hasSize(2);
    }

    @Test
    void anUpdateThatIsCutShortWhileMovingReadsAsWholeAndIsFinishedByTheNext() throws IOException {
        staged(2, "a", "b", "c").commit();
        BaselineFolder update = staged(3, "a", "b");
        update.remove("c.json");
        update.makePending();
        assertThat(held()).containsExactly("a3", "b3");
        Files.delete(folder.resolve("a.json"));
        Files.move(folder.resolve(BaselineFolder.PENDING).resolve("a.json"), folder.resolve("a.json"));
        assertThat(held()).containsExactly("a3", "b3");
        staged(4, "a").commit();
        assertThat(held()).containsExactly("a4", "b3");
        assertThat(Folders.entriesOf(folder)).hasSize(2);
    }

    @Test
    void aSavedReportHoldsTheSameNumbersAsALiveOne() throws IOException {
        ScenarioReport report = Examples.report("a", 45);
        SavedReport saved = SavedReport.read(Examples.write(folder, report));
        assertThat(DigestJson.plain(saved.total())).isEqualTo(DigestJson.plain(report.digest()));
        assertThat(saved.total().value("rollbacks.false", Stat.RATE)).hasValue((22 * 5 + 23 * 9) / 4500.0);
    }
}

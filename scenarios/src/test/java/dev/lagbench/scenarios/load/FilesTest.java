package dev.lagbench.scenarios.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lagbench.analysis.expect.Experiment;
import dev.lagbench.scenarios.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FilesTest {
    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    private static Experiment load(Path file) {
        return Scenarios.load(new Source.File(file), List.of());
    }

    @Test
    void aFolderGivesItsScenariosInOrderAndOnce() throws IOException {
        for (String name : List.of("b.yml", "a/z.YAML", "_base.yaml", ".github/ci.yml", "a.yaml")) {
            write(name, "runs: 1");
        }
        write("report.json", "{\"format\": 1, \"runs\": 1}");
        assertThat(Scenarios.find(List.of(folder.toString(), folder + "/./b.yml", "Dash_On_4G")))
                .extracting(Source::defaultName)
                .containsExactly("a", "z", "b", "dash-on-4g");
    }

    @Test
    void everyMissGetsASuggestion() throws IOException {
        write("phone.yaml", "runs: 1");
        Path empty = Files.createDirectory(folder.resolve("empty"));
        assertThatThrownBy(() -> Scenarios.find(List.of(folder + "/phone", "dash-on-4", empty.toString())))
                .hasMessageContainingAll("phone.yaml'?", "'dash-on-4g'?", "this folder has no .yaml");
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,''", "UTF-8,\ufeff", "UTF-16LE,\ufeff", "UTF-16BE,\ufeff", "windows-1252,''"})
    void readsWhatEditorsSave(String charset, String mark) throws IOException {
        Path file =
                Files.write(folder.resolve("a.yaml"), (mark + "name: réseau dégradé\r\nruns: 3\r\n").getBytes(charset));
        assertThat(load(file).settings())
                .containsEntry("name", "réseau dégradé")
                .containsEntry("runs", 3L);
    }

    @Test
    void refusesAFilePastTheSizeLimit() throws IOException {
        assertThat(load(write("fits.yaml", "runs: 2\n" + "#".repeat(Source.LARGEST - 8)))
                        .settings())
                .containsEntry("runs", 2L);
        Path large = write("large.yaml", "#".repeat(Source.LARGEST + 1));
        assertThatThrownBy(() -> load(large)).hasMessageContaining("too large");
    }

    @Test
    void extendsMergesBlocksReplacesListsAndAccumulatesExpect() throws IOException {
        write("_base.yaml", """
                name: base
                runs: 3
                network: { latency: 100, duplicate: 2%, stall: 1s every 9s }
                players: [ { name: a }, { name: b } ]
                expect: [ corrections < 9 ]
                """);
        Experiment child = load(write("sub/child.yaml", """
                extends: ..\\_base.yaml
                network: { delay: 10, stall: off }
                players: [ { name: c } ]
                expect: [ snaps == 0 ]
                """));
        assertThat(child.settings())
                .containsEntry("name", "child")
                .containsEntry("runs", 3L)
                .containsEntry("expect", List.of("corrections < 9", "snaps == 0"))
                .doesNotContainKey("extends");
        assertThat(child.settings().get("network"))
                .asInstanceOf(InstanceOfAssertFactories.MAP)
                .containsAllEntriesOf(Map.of("delay", "10ms", "duplicate", "2%", "stall", "off"))
                .doesNotContainKey("latency");
        assertThat((List<?>) child.settings().get("players")).hasSize(1);
        assertThat(load(write("free.yaml", "extends: _base.yaml\nexpect: off")).expectations())
                .isEmpty();
    }

    @Test
    void extendsMayNameABundledScenario() throws IOException {
        Experiment mine = load(write("mine.yaml", "extends: dash-on-4g"));
        assertThat(mine.settings().get("network"))
                .isEqualTo(Scenarios.load(new Source.Bundled("dash-on-4g"), List.of())
                        .settings()
                        .get("network"));
    }

    @Test
    void refusesCirclesAndLongChains() throws IOException {
        write("a.yaml", "extends: ./b.yaml");
        Path b = write("b.yaml", "extends: a.yaml");
        assertThatThrownBy(() -> load(b)).hasMessageContainingAll("a.yaml:1:10", "goes in a circle");
        write("1.yaml", "runs: 7");
        for (int i = 2; i <= 17; i++) {
            write(i + ".yaml", "extends: " + (i - 1) + ".yaml");
        }
        assertThat(load(folder.resolve("16.yaml")).settings()).containsEntry("runs", 7L);
        assertThatThrownBy(() -> load(folder.resolve("17.yaml"))).hasMessageContaining("too long");
    }

    @Test
    void onlySharedKeysSurviveAChangeOfModel() throws IOException {
        write("_shared.yaml", "netcode: { model: intent, tick_rate: 30Hz }");
        assertThat(load(write("fine.yaml", "extends: _shared.yaml\nnetcode: replay"))
                        .settings()
                        .get("netcode"))
                .asInstanceOf(InstanceOfAssertFactories.MAP)
                .containsEntry("model", "replay")
                .containsEntry("tick_rate", "30Hz");
        write("_own.yaml", "netcode: { model: intent, timeout: 1s }");
        Path wrong = write("wrong.yaml", "extends: _own.yaml\nnetcode: replay");
        assertThatThrownBy(() -> load(wrong)).hasMessageContainingAll("_own.yaml:1:27", "intent", "replay");
    }

    @Test
    void ticksFollowTheFinalTickRate() throws IOException {
        write("_base.yaml", "duration: 60 ticks");
        assertThat(load(write("a.yaml", "extends: _base.yaml\nnetcode: { tick_rate: 20Hz }"))
                        .settings())
                .containsEntry("duration", "3s");
    }
}

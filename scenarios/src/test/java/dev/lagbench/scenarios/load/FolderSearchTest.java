package dev.lagbench.scenarios.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lagbench.scenarios.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FolderSearchTest {
    @TempDir
    Path folder;

    @BeforeEach
    void writeNeighbours() throws IOException {
        write("a.yaml", "runs: 1");
        write("_base.json", "{\"runs\": 2}");
        write("_tsconfig.json", "{\"compilerOptions\": {}}");
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    private List<Source> find() {
        return Scenarios.find(List.of(folder.toString()));
    }

    private List<String> found() {
        return find().stream()
                .map(source ->
                        folder.relativize(Path.of(source.label())).toString().replace('\\', '/'))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"s.json", "S.JSON", "deep/er/s.json", "s.jsonc", "s.yaml.txt", "s.Yml"})
    void findsAScenarioUnderAnyUsualName(String name) throws IOException {
        write(name, "{\"netcode\": \"intent\", \"expect\": [\"timeouts < 1\"]}");
        assertThat(found()).containsExactlyInAnyOrder("a.yaml", name);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"name\": \"x\", \"network\": {\"loss\": \"5%\"}}",
                "{\"extends\": \"a.yaml\"}",
                "{\"extends\": \"_base.json\", \"name\": \"x\"}",
                "{\"extends\": \"dash-on-4g\"}",
                "\ufeff{\r\n\t\"Runs\": 3\r\n}"
            })
    void loadsJsonThatIsAScenario(String text) throws IOException {
        write("s.json", text);
        assertThat(Scenarios.load(find(), List.of())).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"netcode\": \"intent\", \"expct\": [\"timeouts < 1\"]}",
                "{\"author\": 1, \"ticket\": 2, \"expect\": \"timeouts < 1\"}",
                "{\"author\": 1, \"ticket\": 2, \"players\": [{\"expect\": [\"timeouts < 1\"]}]}",
                "{\"name\": \"x\" \"expect\": [\"timeouts < 1\"]",
                "[{\"expect\": [\"corrections < 1\"]}, {\"runs\": 1}]",
                "{\"runs\": 1}\n---\n{\"expect\": [\"corrections < 1\"]}",
                "{\"extends\": \"gone.yaml\"}"
            })
    void refusesABrokenOneByName(String text) throws IOException {
        write("s.json", text);
        assertThatThrownBy(() -> Scenarios.load(find(), List.of())).hasMessageContaining("s.json:");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"name\": \"game\", \"version\": \"1.0.0\", \"dependencies\": {\"expect\": \"<30\"}}",
                "{\"name\": \"game\"}",
                "{\"extends\": \"./_tsconfig.json\"}",
                "{\"extends\": \"@tsconfig/node20/tsconfig.json\"}",
                "{\"extends\": \"other.json\"}",
                "{\n// strict\n\"compilerOptions\": {\"strict\": true,},}",
                "{\"format\": 1, \"kind\": \"lagbench baseline\", \"seed\": 1, \"runs\": [1], \"name\": \"a\"}",
                "[{\"format\": 1, \"scenario\": {\"expect\": [\"corrections < 1\"",
                "{\"version\": {}, \"system_info\": {}, \"config\": {}, \"stats\": {}, \"round_trips\": []}",
                "{\"name\": \"level 1\", \"players\": 4, \"tiles\": []}",
                "{\"input\": 1, \"expect\": \"ok\"}",
                "[1, 2]",
                ""
            })
    void leavesOtherJsonAlone(String text) throws IOException {
        write("other.json", text);
        assertThat(found()).containsExactly("a.yaml");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void linksToOneFileAreOneScenarioUnlessTheirPathsLeadElsewhere() throws IOException {
        Path shared = write("_shared.yaml", "extends: _link.yaml");
        for (String place : List.of("fast", "same", "slow")) {
            write(place + "/_link.yaml", "network: { latency: " + (place.equals("slow") ? 300 : 20) + "ms }");
            Files.createSymbolicLink(folder.resolve(place + "/" + place + ".yaml"), shared);
        }
        assertThat(found()).containsExactly("a.yaml", "fast/fast.yaml", "slow/slow.yaml");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aLinkToAFolderThatIsGoneIsRefused() throws IOException {
        Files.createSymbolicLink(folder.resolve("compile_commands.json"), folder.resolve("gone"));
        assertThat(found()).containsExactly("a.yaml");
        Files.createSymbolicLink(folder.resolve("more"), folder.resolve("gone"));
        assertThatThrownBy(this::find).hasMessageContainingAll("more", "leads nowhere");
    }
}

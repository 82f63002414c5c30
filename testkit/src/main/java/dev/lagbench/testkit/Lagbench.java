package dev.lagbench.testkit;

import dev.lagbench.scenarios.Source;
import dev.lagbench.scenarios.load.Scenarios;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Where a test starts: {@code assertThat(scenario("phone.yaml").set("network.loss", "5%").run()).passes()}. */
public final class Lagbench {
    private Lagbench() {}

    /** A scenario with every default, to build on. */
    public static Setup scenario() {
        return yaml("name: scenario\n");
    }

    /** A file, or the name of a bundled scenario. */
    public static Setup scenario(String fileOrName) {
        List<Source> found = Scenarios.find(List.of(fileOrName));
        if (found.size() != 1) {
            throw new IllegalArgumentException(
                    "'" + fileOrName + "' holds " + found.size() + " scenarios; Lagbench.tests makes a test of each");
        }
        return new Setup(found.get(0), List.of());
    }

    public static Setup scenario(Path file) {
        return scenario(file.toString());
    }

    /** The text of a scenario. Paths in it are relative to the working folder. */
    public static Setup yaml(String text) {
        return new Setup(new Source.Text("scenario", text), List.of());
    }

    /** For a {@code @TestFactory}: a test for each scenario under a folder, which has to pass. */
    public static Stream<DynamicTest> tests(Path folder) {
        return Scenarios.find(List.of(folder.toString())).stream()
                .map(source -> DynamicTest.dynamicTest(
                        source.label(),
                        source instanceof Source.File file ? file.path().toUri() : null,
                        () -> assertThat(new Setup(source, List.of()).run()).passes()));
    }

    public static OutcomeAssert assertThat(Outcome outcome) {
        return new OutcomeAssert(outcome);
    }
}

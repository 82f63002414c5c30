package dev.lagbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.scenarios.load.Scenarios;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

class BundledScenariosTest {
    static Stream<String> names() {
        return Scenarios.bundled().stream().map(scenario -> scenario.name());
    }

    @ParameterizedTest
    @MethodSource("names")
    void holdsItsLessonWithNoWarning(String name, @TempDir Path folder) {
        Bench bench = new Bench(folder);
        bench.play("run", name).exits(0);
        JsonNode report = bench.play("run", name, "--json").json();
        assertThat(report.get("expectations")).isNotEmpty();
        assertThat(report.get("warnings")).isEmpty();
    }
}

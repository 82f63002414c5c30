package dev.lagbench.reports.html;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A page's modules are joined into one by dropping their imports, which is right only while these rules hold. */
class PageScriptsTest {
    private static final Path MODULES = Path.of("src/main/resources/dev/lagbench/reports/page");

    private static final Pattern DECLARATION =
            Pattern.compile("(?m)^(?:export )?(?:async )?(?:function\\*?|class|const|let|var) (\\w+|[\\[{][^=]*)");

    private static final Pattern IMPORT = Pattern.compile("(?ms)^import (.*?);");

    private static List<String> namesIn(String script) {
        return DECLARATION
                .matcher(script)
                .results()
                .flatMap(
                        match -> Pattern.compile("\\w+").matcher(match.group(1)).results())
                .map(MatchResult::group)
                .toList();
    }

    private static List<String> faultsOf(List<String> modules) {
        List<String> faults = new ArrayList<>();
        Set<String> declared = new HashSet<>();
        for (String module : modules) {
            IMPORT.matcher(module).results().map(match -> match.group(1)).forEach(imported -> {
                if (!imported.matches("\\{[\\w\\s,]*} from \"\\./[\\w-]+\\.js\"") || imported.contains(" as ")) {
                    faults.add("cannot drop: " + imported);
                } else {
                    Stream.of(imported.substring(1, imported.indexOf('}'))
                                    .strip()
                                    .split(",\\s*"))
                            .filter(name -> !declared.contains(name))
                            .forEach(name -> faults.add("not yet declared: " + name));
                }
            });
            namesIn(module).stream().filter(name -> !declared.add(name)).forEach(name -> faults.add("clash: " + name));
        }
        return faults;
    }

    @Test
    void theModulesCanBeJoined() throws IOException {
        List<String> modules = new ArrayList<>();
        for (String name : HtmlRenderer.SCRIPTS) {
            modules.add(Files.readString(MODULES.resolve(name + ".js")));
        }

        assertThat(faultsOf(modules)).isEmpty();
        assertThat(MODULES.toFile().list((folder, name) -> name.endsWith(".js")))
                .hasSameSizeAs(modules);
    }

    @Test
    void eachWayOfBreakingThemIsFound() {
        assertThat(faultsOf(List.of(
                        "export function draw() {}\nconst { width, height } = box;",
                        "import { draw as paint } from \"./a.js\";\nimport { draw, late } from \"./a.js\";\nlet height = 1;",
                        "async function draw() {}\nexport const late = 1;")))
                .containsExactly(
                        "cannot drop: { draw as paint } from \"./a.js\"",
                        "not yet declared: late",
                        "clash: height",
                        "clash: draw");
    }
}

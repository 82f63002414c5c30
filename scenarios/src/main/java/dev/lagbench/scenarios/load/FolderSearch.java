package dev.lagbench.scenarios.load;

import dev.lagbench.scenarios.BadScenario;
import dev.lagbench.scenarios.Source;
import dev.lagbench.settings.Origin;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the scenarios in a folder, at every depth. */
final class FolderSearch {
    /** Editors on Windows and macOS add {@code .txt} unseen. */
    private static final Pattern MAY_BE_SCENARIO = Pattern.compile("(?is).*\\.(ya?ml|json[c5]?)(\\.txt)?\\h*");

    private FolderSearch() {}

    /** In order of path. */
    static List<Source> scenariosIn(Path folder) {
        try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            return files.filter(file -> !Files.isDirectory(file) && !isSetAside(folder.relativize(file)))
                    .sorted(Comparator.comparing(file -> file.toString().replace('\\', '/')))
                    .filter(FolderSearch::isScenario)
                    .<Source>map(
                            file -> new Source.File(ScenarioFinder.requireNoPipe(file, Origin.of(file.toString()))))
                    .toList();
        } catch (IOException failure) {
            throw Source.unreadable(folder.toString(), failure);
        } catch (UncheckedIOException failure) {
            throw Source.unreadable(folder.toString(), new IOException(failure.getMessage(), failure));
        }
    }

    /** Hidden files and folders belong to editors, version control and CI, and node_modules to npm. */
    private static boolean isSetAside(Path relative) {
        for (Path part : relative) {
            if (part.toString().startsWith(".") || part.toString().equals("node_modules")) {
                return true;
            }
        }
        return String.valueOf(relative.getFileName()).startsWith("_");
    }

    private static boolean isScenario(Path file) {
        String name = String.valueOf(file.getFileName());
        if (!name.contains(".") && Files.isSymbolicLink(file) && !Files.exists(file)) {
            throw new BadScenario(
                    Origin.of(file.toString()),
                    "this link leads nowhere, so any scenarios that were behind it cannot be played; mend it, remove"
                            + " it, or start its name with '_'");
        }
        return ScenarioFinder.isYaml(name) || (MAY_BE_SCENARIO.matcher(name).matches() && ScenarioContent.isIn(file));
    }
}

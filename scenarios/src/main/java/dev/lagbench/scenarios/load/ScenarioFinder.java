package dev.lagbench.scenarios.load;

import dev.lagbench.scenarios.BadScenario;
import dev.lagbench.scenarios.Library;
import dev.lagbench.scenarios.Source;
import dev.lagbench.settings.Names;
import dev.lagbench.settings.Origin;
import dev.lagbench.settings.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the scenarios that a user means by a path or a name. */
final class ScenarioFinder {
    private static final int MOST_NEIGHBOURS = 2000;

    private ScenarioFinder() {}

    static List<Source> all(List<String> arguments) {
        Map<Object, List<Source>> byFile = new HashMap<>();
        List<Source> found = new ArrayList<>();
        List<Problem> problems = new ArrayList<>();
        for (String argument : arguments) {
            try {
                for (Source source : named(argument)) {
                    List<Source> sameFile = byFile.computeIfAbsent(identity(source), file -> new ArrayList<>());
                    if (sameFile.stream().noneMatch(other -> playAlike(source, other))) {
                        sameFile.add(source);
                        found.add(source);
                    }
                }
            } catch (BadScenario bad) {
                problems.addAll(bad.problems());
            }
        }
        if (!problems.isEmpty()) {
            throw new BadScenario(problems);
        }
        return List.copyOf(found);
    }

    /** Paths in a file lead from where it was found, so links to it from two folders can be two scenarios. */
    private static boolean playAlike(Source one, Source other) {
        if (!(one instanceof Source.File first && other instanceof Source.File second)
                || identity(new Source.File(folderOf(first))).equals(identity(new Source.File(folderOf(second))))) {
            return true;
        }
        try {
            return settingsOf(first).equals(settingsOf(second));
        } catch (BadScenario reportedOnLoading) {
            return false;
        }
    }

    private static Map<String, Object> settingsOf(Source.File file) {
        Map<String, Object> settings =
                PathRewriter.absolute(new ScenarioLoader(file, List.of()).load().settings(), folderOf(file));
        settings.remove(ScenarioKeys.NAME.name());
        return settings;
    }

    private static Path folderOf(Source.File file) {
        return file.path().toAbsolutePath().resolveSibling(".");
    }

    private static List<Source> named(String argument) {
        Origin origin = Origin.of(argument);
        Path path = resolve(Path.of(""), argument, origin);
        if (!Files.isDirectory(path)) {
            return List.of(one(path, argument, origin));
        }
        List<Source> inside = FolderSearch.scenariosIn(path);
        if (!inside.isEmpty()) {
            return inside;
        }
        // A folder of results may share its name with the bundled scenario that filled it.
        return List.of(
                Library.find(argument)
                        .orElseThrow(
                                () -> new BadScenario(
                                        origin,
                                        "this folder has no .yaml, .yml or .json scenarios, other than those whose names start with '_' or '.'")));
    }

    /** The scenario that {@code child} names in its {@code extends}. */
    static Source parent(Source child, String name, Origin origin) {
        if (child instanceof Source.Bundled) {
            return Library.find(name).orElseThrow();
        }
        Path beside = child instanceof Source.File file ? file.path() : Path.of("");
        // A scenario written on Windows has to load in CI too.
        Path path = resolve(beside, name.replace('\\', '/'), origin);
        requireNoPipe(path, origin);
        boolean itself = identity(new Source.File(path)).equals(identity(child));
        return Library.find(name).filter(bundled -> itself).orElseGet(() -> one(path, name, origin));
    }

    /** Opening a pipe waits for a writer, which only someone who names it on the command line can have arranged. */
    static Path requireNoPipe(Path path, Origin origin) {
        if (Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path)) {
            throw new BadScenario(origin, "'" + path + "' is a pipe or a device, not a file");
        }
        return path;
    }

    /** Equal for two ways to name one scenario. */
    static Object identity(Source source) {
        if (!(source instanceof Source.File file)) {
            return source;
        }
        try {
            return file.path().toRealPath();
        } catch (IOException noRealPath) {
            // A pipe has none.
            return source;
        }
    }

    private static Path resolve(Path beside, String name, Origin origin) {
        try {
            return beside.resolveSibling(name);
        } catch (InvalidPathException bad) {
            throw new BadScenario(origin, "not a valid path: " + bad.getReason());
        }
    }

    private static Source one(Path path, String name, Origin origin) {
        if (Files.exists(path) && !Files.isDirectory(path)) {
            return new Source.File(path);
        }
        return Library.find(name).orElseThrow(() -> {
            String hint = nearest(path)
                    .map(near -> "did you mean '" + near + "'?")
                    .orElse("'bench list' shows the bundled ones");
            return new BadScenario(origin, "no file or bundled scenario is named '" + name + "'; " + hint);
        });
    }

    private static Optional<String> nearest(Path path) {
        String name = String.valueOf(path.getFileName());
        List<String> neighbours;
        try (Stream<Path> files = Files.list(path.resolveSibling("."))) {
            neighbours = files.limit(MOST_NEIGHBOURS)
                    .map(file -> String.valueOf(file.getFileName()))
                    .filter(file -> isYaml(file) || file.matches("(?is).*\\.json"))
                    .sorted()
                    .toList();
        } catch (IOException | UncheckedIOException noFolder) {
            neighbours = List.of();
        }
        return Names.nearest(name, neighbours)
                .map(near -> path.resolveSibling(near).toString())
                .or(() -> Names.nearest(new Source.File(path).defaultName(), Library.NAMES));
    }

    static boolean isYaml(String name) {
        return name.matches("(?is).*\\.ya?ml");
    }
}

package dev.lagbench.scenarios.own;

import dev.lagbench.scenarios.recordings.ScenarioFolder;
import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Tree;
import dev.lagbench.settings.Type;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;

/** A file or folder of a user's code, relative to the file that names it. */
record CodePath(String what) implements Type<Path> {
    @Override
    public Path read(Tree tree, Reading reading) {
        String text = textOf(tree);
        try {
            Path path = reading.service(ScenarioFolder.class).orElseThrow().resolve(text, tree.origin());
            if (!Files.exists(path)) {
                throw new BadValue("there is no " + path + "; expected " + describe());
            }
            return path;
        } catch (InvalidPathException bad) {
            throw new BadValue("expected " + describe());
        }
    }

    @Override
    public Object write(Path value) {
        return value.toString();
    }

    @Override
    public String describe() {
        return "the path of " + what;
    }

    @Override
    public Map<String, Object> schema() {
        return Map.of("type", "string");
    }
}

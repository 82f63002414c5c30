package dev.lagbench.scenarios.recordings;

import dev.lagbench.settings.Origin;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where the paths in a scenario lead, and how a report names them.
 *
 * @param scenario the scenario's own file, if it has one
 */
public record ScenarioFolder(@Nullable Path scenario) {
    /** A path is relative to the file that holds it. */
    public Path resolve(String path, Origin written) {
        // What has no lines was typed on the command line, in the working folder.
        Path holder = Path.of(scenario == null || written.line() == 0 ? "" : written.source());
        return holder.resolveSibling(path.replace('\\', '/'));
    }

    /** The path from the scenario's folder, never absolute. */
    public String nameOf(Path file) {
        Path folder = (scenario == null ? Path.of("") : scenario.resolveSibling(""))
                .toAbsolutePath()
                .normalize();
        Path whole = file.toAbsolutePath().normalize();
        boolean reachable = Objects.equals(folder.getRoot(), whole.getRoot());
        String name = String.valueOf(reachable ? folder.relativize(whole) : whole.getFileName());
        return name.isEmpty() ? "." : name.replace('\\', '/');
    }
}

package dev.lagbench.bridge;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one folder that holds this bench's temporary files. It goes when the bench does, even after a kill. */
public final class TemporaryFolder {
    private static @Nullable Path root;

    private TemporaryFolder() {}

    static synchronized Path root() throws IOException {
        if (root == null) {
            root = Files.createTempDirectory("lagbench-").toAbsolutePath();
        }
        return root;
    }

    /** A new folder inside it. */
    public static Path create(String prefix) throws IOException {
        Children.prepare();
        return Files.createTempDirectory(root(), prefix);
    }

    static synchronized void removeAll() {
        if (root != null) {
            remove(root);
        }
    }

    /** Links inside it are removed and not followed. */
    public static void remove(Path folder) {
        try (Stream<Path> files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        } catch (IOException | UncheckedIOException stuck) {
            // The system clears its temporary folder in time.
        }
    }
}

package dev.lagbench.bridge;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/** The JavaScript and Python clients. They travel in the jar, so that a child finds them with nothing installed. */
public final class Clients {
    private static final String FOLDER = "clients/";
    private static final String HOOK = "js/register.mjs";

    private static @Nullable Path folder;

    private Clients() {}

    /** Has Node and Python resolve {@code lagbench}, and Node say where it is when it is interrupted. */
    static void offer(Map<String, String> environment) throws IOException {
        Path clients = folder();
        environment.merge(
                "NODE_OPTIONS",
                "--trace-sigint --import=" + clients.resolve(HOOK).toUri(),
                (own, ours) -> own + " " + ours);
        environment.merge(
                "PYTHONPATH", clients.resolve("python").toString(), (own, ours) -> own + File.pathSeparator + ours);
        // Otherwise the order of a set of strings differs from one child to the next.
        environment.putIfAbsent("PYTHONHASHSEED", "0");
    }

    /** Holds the folders {@code js} and {@code python}. */
    public static synchronized Path folder() throws IOException {
        if (folder == null) {
            URL hook = Objects.requireNonNull(Clients.class.getResource("/" + FOLDER + HOOK));
            folder = hook.openConnection() instanceof JarURLConnection jar
                    ? unpack(jar.getJarFile())
                    : Path.of(URI.create(hook.toString()).resolve(".."));
        }
        return folder;
    }

    private static Path unpack(JarFile jar) throws IOException {
        Path root = Files.createDirectory(TemporaryFolder.root().resolve("clients"));
        for (JarEntry entry : Collections.list(jar.entries())) {
            if (entry.getName().startsWith(FOLDER) && !entry.isDirectory()) {
                Path file = root.resolve(entry.getName().substring(FOLDER.length()));
                Files.createDirectories(file.getParent());
                try (InputStream in = jar.getInputStream(entry)) {
                    Files.copy(in, file);
                }
            }
        }
        return root;
    }
}

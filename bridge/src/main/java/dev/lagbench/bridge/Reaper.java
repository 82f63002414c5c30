package dev.lagbench.bridge;

import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A shell that outlives the bench just long enough to kill its children. A bench that is killed runs no code, and a
 * child that loops never notices that its input has ended. The shell does notice.
 */
final class Reaper {
    static final Path SHELL = Path.of("/bin/sh");
    static final boolean AVAILABLE = Files.isExecutable(SHELL);

    private static @Nullable Writer input;
    private static String told = "";

    private Reaper() {}

    /** Call it before starting a child. */
    static synchronized void start() throws IOException {
        if (input != null || !AVAILABLE) {
            return;
        }
        try (InputStream script = Objects.requireNonNull(Reaper.class.getResourceAsStream("reaper.sh"))) {
            String text = new String(script.readAllBytes(), StandardCharsets.UTF_8).replace("\r", "");
            // In a session of its own, it survives a signal to the bench's whole group.
            input = new ProcessBuilder(ProcessTree.inOwnSession(List.of(
                            SHELL.toString(),
                            "-c",
                            text,
                            "lagbench-reaper",
                            TemporaryFolder.root().toString())))
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start()
                    .outputWriter(StandardCharsets.US_ASCII);
        }
    }

    /** Replaces the list of processes to kill. */
    static synchronized void keep(List<Long> pids) {
        String line = pids.stream().map(String::valueOf).collect(Collectors.joining(" "));
        if (input != null && !line.equals(told)) {
            told = line;
            try {
                input.append(line).append('\n').flush();
            } catch (IOException gone) {
                // Someone has killed it. The bench still ends its children whenever it can.
            }
        }
    }

    /** The bench has ended its children itself. */
    static synchronized void dismiss() {
        keep(List.of());
        if (input != null) {
            try {
                input.close();
            } catch (IOException gone) {
                // It has ended already.
            }
        }
    }
}

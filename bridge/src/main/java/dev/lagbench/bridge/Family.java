package dev.lagbench.bridge;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A child process and all that it starts. Java loses sight of a grandchild whose parent has died, so on Linux the child
 * leads a session of its own, which its orphans keep.
 */
final class Family {
    private static final Path SETSID = Path.of("/usr/bin/setsid");
    private static final boolean SESSIONS = Files.isExecutable(SETSID) && Files.exists(Path.of("/proc/self/stat"));

    /** In {@code /proc/PID/stat}, after the name: state, parent, group, session. */
    private static final int SESSION_COLUMN = 3;

    final Process process;
    private List<ProcessHandle> seen = List.of();
    private boolean ended;

    Family(Program program) throws IOException {
        List<String> command = new ArrayList<>(SESSIONS ? List.of(SETSID.toString(), "--") : List.of());
        command.addAll(program.command());
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(program.folder().toFile());
        Clients.offer(builder.environment());
        process = builder.start();
    }

    /** Whether an exit status is how {@code setsid} says that it could not run the command. */
    static boolean neverStarted(int status) {
        return SESSIONS && (status == 126 || status == 127);
    }

    /** Notes the present descendants, so that they are found even if the child dies first. */
    synchronized void remember() {
        seen = process.descendants().toList();
    }

    synchronized void end() {
        if (ended) {
            return;
        }
        ended = true;
        List<ProcessHandle> descendants = process.descendants().toList();
        // Process.destroyForcibly would close the streams, and lose the last words in them.
        process.toHandle().destroyForcibly();
        Stream.concat(descendants.stream(), seen.stream()).forEach(ProcessHandle::destroyForcibly);
        if (SESSIONS) {
            ProcessHandle.allProcesses().filter(this::inSession).forEach(ProcessHandle::destroyForcibly);
        }
    }

    private boolean inSession(ProcessHandle other) {
        try {
            String stat = Files.readString(Path.of("/proc/" + other.pid() + "/stat"), StandardCharsets.ISO_8859_1);
            String[] columns = stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ", -1);
            return columns.length > SESSION_COLUMN && columns[SESSION_COLUMN].equals(Long.toString(process.pid()));
        } catch (IOException gone) {
            return false;
        }
    }
}

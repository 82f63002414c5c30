package dev.lagbench.bridge;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * A child process and all that it starts. Java loses sight of a grandchild whose parent has died, so on Linux the child
 * leads a session of its own, which its orphans keep.
 */
final class ProcessTree {
    private static final Path SETSID = Path.of("/usr/bin/setsid");
    private static final boolean SESSIONS = Files.isExecutable(SETSID) && Files.exists(Path.of("/proc/self/stat"));

    /** In {@code /proc/PID/stat}, after the name: state, parent, group, session. */
    private static final int SESSION_COLUMN = 3;

    private static final long INTERRUPT_MILLIS = 1000;
    private static final long POLL_MILLIS = 20;

    final Process process;
    private volatile List<ProcessHandle> seen = List.of();
    private volatile boolean ended;

    ProcessTree(Program program) throws IOException {
        Reaper.start();
        ProcessBuilder builder = new ProcessBuilder(inOwnSession(program.command()))
                .directory(program.folder().toFile());
        Clients.offer(builder.environment());
        process = builder.start();
    }

    static List<String> inOwnSession(List<String> command) {
        List<String> whole = new ArrayList<>(SESSIONS ? List.of(SETSID.toString(), "--") : List.of());
        whole.addAll(command);
        return whole;
    }

    /** Whether an exit status is how {@code setsid} says that it could not run the command. */
    static boolean neverStarted(int status) {
        return SESSIONS && (status == 126 || status == 127);
    }

    /** Notes the present descendants, so that they are found even if the child dies first. */
    synchronized void remember() {
        seen = process.descendants().toList();
    }

    /** Those that the {@link Reaper} would have to kill. */
    List<Long> pids() {
        return ended
                ? List.of()
                : Stream.concat(Stream.of(process.toHandle()), seen.stream().filter(ProcessHandle::isAlive))
                        .map(ProcessHandle::pid)
                        .toList();
    }

    /** Sends SIGINT, at which Node and Python print where they are, and gives them a moment for that. */
    synchronized void interrupt() {
        if (ended || !Reaper.AVAILABLE) {
            return;
        }
        seen = Stream.concat(seen.stream(), process.descendants()).distinct().toList();
        List<String> command = new ArrayList<>(List.of(Reaper.SHELL.toString(), "-c", "kill -s INT \"$@\"", "kill"));
        pids().forEach(pid -> command.add(pid.toString()));
        try {
            new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
        } catch (IOException failed) {
            return;
        }
        for (long waited = 0; waited < INTERRUPT_MILLIS && alive(); waited += POLL_MILLIS) {
            LockSupport.parkNanos(POLL_MILLIS * 1_000_000);
        }
    }

    private boolean alive() {
        return process.isAlive() || seen.stream().anyMatch(ProcessHandle::isAlive);
    }

    synchronized void end() {
        if (ended) {
            return;
        }
        List<ProcessHandle> descendants = process.descendants().toList();
        // Process.destroyForcibly would close the streams, and lose the last words in them.
        process.toHandle().destroyForcibly();
        Stream.concat(descendants.stream(), seen.stream()).forEach(ProcessHandle::destroyForcibly);
        if (SESSIONS) {
            ProcessHandle.allProcesses().filter(this::inSession).forEach(ProcessHandle::destroyForcibly);
        }
        ended = true;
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

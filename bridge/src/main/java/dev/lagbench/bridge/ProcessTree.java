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
public final class ProcessTree {
    private static final Path SETSID = Path.of("/usr/bin/setsid");
    private static final boolean SESSIONS = Files.isExecutable(SETSID) && Files.exists(Path.of("/proc/self/stat"));

    /** In {@code /proc/PID/stat}, after the name: state, parent, group, session. */
    private static final int SESSION_COLUMN = 3;

    private static final long INTERRUPT_MILLIS = 1000;
    private static final long POLL_MILLIS = 2;

    public final Process process;
    private volatile List<ProcessHandle> seen = List.of();
    private volatile boolean ended;

    ProcessTree(ProcessBuilder builder) throws IOException {
        Reaper.start();
        process = builder.command(inOwnSession(builder.command())).start();
    }

    static List<String> inOwnSession(List<String> command) {
        List<String> whole = new ArrayList<>(SESSIONS ? List.of(SETSID.toString(), "--") : List.of());
        whole.addAll(command);
        return whole;
    }

    /** Whether an exit status is how {@code setsid} says that it could not run the command. */
    public static boolean neverStarted(int status) {
        return SESSIONS && (status == 126 || status == 127);
    }

    /** Notes the present descendants, so that they are found even if the child dies first. */
    public synchronized void remember() {
        seen = Stream.concat(seen.stream().filter(ProcessHandle::isAlive), process.descendants())
                .distinct()
                .toList();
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
        if (signal("INT")) {
            awaitEnd(INTERRUPT_MILLIS);
        }
    }

    /** Sends a signal, such as {@code STOP}, to the process and its descendants. False where that cannot be done. */
    public synchronized boolean signal(String name) {
        if (ended || !Reaper.AVAILABLE) {
            return false;
        }
        remember();
        List<String> command = new ArrayList<>(List.of(Reaper.SHELL.toString(), "-c", "kill -s \"$0\" \"$@\"", name));
        pids().forEach(pid -> command.add(pid.toString()));
        try {
            new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start()
                    .onExit()
                    .join();
            return true;
        } catch (IOException failed) {
            return false;
        }
    }

    /** Whether {@link #signal} works on this system. */
    public static boolean canSignal() {
        return Reaper.AVAILABLE;
    }

    /** Asks the process and its descendants to end, with SIGTERM where there is one. */
    public synchronized void terminate() {
        remember();
        Stream.concat(Stream.of(process.toHandle()), seen.stream()).forEach(ProcessHandle::destroy);
    }

    /** Whether they all ended in this time. */
    public boolean awaitEnd(long millis) {
        for (long waited = 0; waited < millis && alive(); waited += POLL_MILLIS) {
            LockSupport.parkNanos(POLL_MILLIS * 1_000_000);
        }
        return !alive();
    }

    private boolean alive() {
        return process.isAlive() || seen.stream().anyMatch(ProcessHandle::isAlive);
    }

    /** Kills whatever is left. */
    public synchronized void end() {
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

package dev.lagbench.programs.process;

import dev.lagbench.bridge.Children;
import dev.lagbench.bridge.ErrorStream;
import dev.lagbench.bridge.ProcessTree;
import dev.lagbench.game.CodeFailure;
import dev.lagbench.programs.Programs;
import dev.lagbench.programs.Watch;
import dev.lagbench.programs.monitor.LineMatcher;
import dev.lagbench.programs.monitor.RunMonitor;
import dev.lagbench.programs.monitor.Sighting;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The server or one client, from its start until nothing of it is left. */
public final class RunningProgram {
    private static final long GRACE_MILLIS = 2000;
    private static final long LAST_WORDS_MILLIS = 500;

    /** C's library holds back what it prints to a pipe, which would date each line wrongly. */
    private static final Path STDBUF = Path.of("/usr/bin/stdbuf");

    /** Hears a program's lines, on the thread that reads them. */
    public interface Listener {
        void printed(String line, List<Sighting> sightings);
    }

    private final boolean server;
    private final String name;
    private final ProcessTree tree;
    private final OutputLines output;
    private final Thread reader = new Thread(this::read, "lagbench-output");
    private volatile boolean ready;
    private volatile @Nullable RuntimeException failure;

    /** Players are numbered from 0, and the server is {@link RunMonitor#SERVER}. */
    public RunningProgram(Programs programs, int player, String name, ProcessBuilder builder, Listener listener) {
        this.server = player == RunMonitor.SERVER;
        Pattern readyLine = (server ? programs.server() : programs.client()).ready();
        List<Watch> watches = programs.watches().stream()
                .filter(watch -> watch.fromServer() == server)
                .toList();
        this.name = name;
        this.ready = readyLine == null;
        this.output = new OutputLines(name, line -> {
            if (!ready && readyLine != null) {
                ready = LineMatcher.find(readyLine, line, "the pattern of 'ready'")
                        .isPresent();
            }
            listener.printed(
                    line,
                    watches.stream()
                            .flatMap(watch -> Sighting.of(watch, line).stream())
                            .toList());
        });
        this.tree = start(builder);
    }

    /** What messages call the program that this command starts. */
    public static String nameOf(int player, ProcessBuilder builder) {
        return (player == RunMonitor.SERVER ? "the server" : "the client of " + RunMonitor.nameOf(player)) + " ('"
                + ErrorStream.plain(String.join(" ", builder.command())) + "')";
    }

    /** Has a thread of its own read what it prints, as it comes. Otherwise the caller passes that to {@link #take}. */
    public RunningProgram readInRealTime() {
        reader.setDaemon(true);
        reader.start();
        return this;
    }

    public ProcessHandle handle() {
        return tree.process.toHandle();
    }

    /** It will print no more, so a line that it has begun is whole. */
    public void endOutput() {
        output.flush();
    }

    private ProcessTree start(ProcessBuilder builder) {
        builder.environment().putIfAbsent("PYTHONUNBUFFERED", "1");
        if (Files.isExecutable(STDBUF)) {
            builder.command().addAll(0, List.of(STDBUF.toString(), "-oL", "--"));
        }
        try {
            return Children.start(builder.redirectErrorStream(true));
        } catch (IOException failed) {
            throw new CodeFailure(name + " could not start: " + failed.getMessage());
        }
    }

    private void read() {
        byte[] bytes = new byte[8192];
        try (InputStream in = tree.process.getInputStream()) {
            for (int count = in.read(bytes); count >= 0; count = in.read(bytes)) {
                if (failure == null) {
                    take(bytes, count, System.nanoTime());
                }
            }
            output.flush();
        } catch (IOException closed) {
            // Stopping the program closes the stream.
        } catch (RuntimeException failed) {
            failure = failed;
        }
    }

    /** After a failure the rest is read and dropped, so that the program does not die of a closed pipe first. */
    public void take(byte[] bytes, int count, long nanos) {
        try {
            output.take(bytes, count, nanos);
        } catch (RuntimeException failed) {
            failure = failed;
        }
    }

    /** Throws whatever was wrong with its output. */
    public void check() {
        RuntimeException failed = failure;
        if (failed != null) {
            throw failed;
        }
    }

    /** Whether it has printed its {@code ready} line, or needs none. */
    public boolean saidReady() {
        return ready;
    }

    public boolean running() {
        return tree.process.isAlive();
    }

    /** Says how a program that is no longer running ended. */
    public String ending(String when) {
        Children.holdIfExiting();
        awaitOutput();
        int status = tree.process.exitValue();
        if (ProcessTree.neverStarted(status) && output.lastLines().contains(STDBUF + ": ")) {
            return name + " could not start: there is no such program, or it may not be run.";
        }
        return describe(
                ProcessTree.neverStarted(status) ? "could not start" : "exited with status " + status + " " + when);
    }

    /** Its name, then what happened, then its last lines. */
    public String describe(String what) {
        return name + " " + what + "." + output.lastLines();
    }

    /** Notes what it has started, so that those are found even if it dies first. */
    public void rememberDescendants() {
        tree.remember();
    }

    public void freeze(boolean frozen) {
        tree.signal(frozen ? "STOP" : "CONT");
    }

    /** Asks them all to end, kills what is left, and gives the warnings that they earned. */
    public static List<String> stopAll(List<RunningProgram> all) {
        all.forEach(program -> program.tree.terminate());
        List<String> warnings = new ArrayList<>();
        long grace = GRACE_MILLIS;
        for (RunningProgram program : all) {

            if (!program.tree.awaitEnd(grace)) {
                grace = 0;
                warnings.add(program.role() + " did not end within " + GRACE_MILLIS / 1000
                        + "s of SIGTERM, so it was killed");
            }
        }
        warnings.addAll(killAll(all));
        return warnings;
    }

    /** Kills them at once, and gives the warnings that they earned. */
    public static List<String> killAll(List<RunningProgram> all) {
        all.forEach(program -> program.tree.end());
        List<String> warnings = new ArrayList<>();
        for (RunningProgram program : all) {
            program.tree.awaitEnd(GRACE_MILLIS);
            program.awaitOutput();
            if (program.output.binary()) {
                warnings.add(program.role() + " printed binary data, which was read as text");
            }
        }
        return warnings;
    }

    private String role() {
        return server ? "the server" : "a client";
    }

    private void awaitOutput() {
        try {
            reader.join(LAST_WORDS_MILLIS);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}

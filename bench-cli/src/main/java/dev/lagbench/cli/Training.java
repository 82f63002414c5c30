package dev.lagbench.cli;

import dev.lagbench.cli.console.Streams;
import java.util.List;

/**
 * Goes through the usual commands once, so that the launcher can archive the classes that they load. It writes in the
 * working folder. A command that fails, as one that compiles does without a JDK, only leaves its classes out.
 */
public final class Training {
    private static final List<String> COMMANDS = List.of(
            // Threads that race to link a lambda keep it out of the archive.
            "run dash-on-4g --threads 1",
            "run dash-on-4g --threads 1 --runs 1 --duration 5s --set expect=off",
            "compare dash-on-4g --threads 1 --runs 2 --duration 10s --set expect=off --vary netcode.model=intent,replay,tick,peer",
            "explain dash-on-4g --run 1",
            "new --game java own.yaml",
            "run own.yaml --threads 1 --runs 2 --duration 5s",
            "run dash-on-4g --set game={command:[./missing]}");

    private Training() {}

    public static void main(String[] args) {
        Streams streams = Streams.standard();
        COMMANDS.forEach(command -> Main.execute(streams, command.split(" ", -1)));
        streams.out().flush();
    }
}

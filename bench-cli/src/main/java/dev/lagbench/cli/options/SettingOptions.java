package dev.lagbench.cli.options;

import dev.lagbench.reports.Invocation;
import dev.lagbench.scenarios.Source;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The options that change the settings of a scenario that is played. */
public final class SettingOptions extends LinkOptions {
    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            order = 10,
            description = "Set any key by its dotted path, such as netcode.timeout=1s.")
    void set(List<String> assignments) {
        setLast(assignments);
    }

    @Option(names = "--runs", paramLabel = "N", order = 11, description = "How many independent runs to play.")
    void runs(String value) {
        change("--runs", "runs", value);
    }

    @Option(
            names = "--duration",
            paramLabel = "TIME",
            order = 13,
            description = "How long the players play, such as 5min.")
    void duration(String value) {
        change("--duration", "duration", value);
    }

    /** How each source was asked for, among these files, folders and bundled names. */
    public List<Invocation> invocations(List<String> named, List<Source> sources) {
        List<String> words = changes().stream()
                .flatMap(change -> Stream.of(change.typed().split(" ", 2)))
                .toList();
        List<String> folders =
                named.stream().filter(name -> Files.isDirectory(Path.of(name))).toList();
        return sources.stream()
                .map(source -> new Invocation(source.label(), source instanceof Source.File, words, folders))
                .toList();
    }
}

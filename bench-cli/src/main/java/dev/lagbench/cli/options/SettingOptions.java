package dev.lagbench.cli.options;

import dev.lagbench.reports.Invocation;
import dev.lagbench.scenarios.SettingOverride;
import dev.lagbench.scenarios.Source;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The options that change a scenario's settings. Their values are read by the same code as a file's. */
public final class SettingOptions {
    private final List<SettingOverride> changes = new ArrayList<>();

    /** In the order typed, so that a later one wins. */
    public List<SettingOverride> changes() {
        return List.copyOf(changes);
    }

    /** Picocli calls this at each occurrence, with all of them so far. */
    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            order = 10,
            description = "Set any key by its dotted path, such as netcode.timeout=1s.")
    void set(List<String> assignments) {
        if (!assignments.isEmpty()) {
            changes.add(SettingOverride.set(assignments.get(assignments.size() - 1)));
        }
    }

    @Option(names = "--runs", paramLabel = "N", order = 11, description = "How many independent runs to play.")
    void runs(String value) {
        changes.add(SettingOverride.shortcut("--runs", "runs", value));
    }

    @Option(names = "--seed", paramLabel = "N", order = 12, description = "The seed of every random draw.")
    void seed(String value) {
        changes.add(SettingOverride.shortcut("--seed", "seed", value));
    }

    @Option(
            names = "--duration",
            paramLabel = "TIME",
            order = 13,
            description = "How long the players play, such as 5min.")
    void duration(String value) {
        changes.add(SettingOverride.shortcut("--duration", "duration", value));
    }

    @Option(names = "--latency", paramLabel = "TIME", order = 14, description = "The round trip, such as 150ms.")
    void latency(String value) {
        changes.add(SettingOverride.shortcut("--latency", "network.latency", value));
    }

    @Option(
            names = "--jitter",
            paramLabel = "TIME",
            order = 15,
            description = "How far each trip varies, such as 20ms.")
    void jitter(String value) {
        changes.add(SettingOverride.shortcut("--jitter", "network.jitter", value));
    }

    @Option(names = "--loss", paramLabel = "SHARE", order = 16, description = "Packets lost each way, such as 2%%.")
    void loss(String value) {
        changes.add(SettingOverride.shortcut("--loss", "network.loss", value));
    }

    @Option(
            names = "--stall",
            paramLabel = "STALL",
            order = 17,
            description = "A periodic stall, such as '500ms every 10s' or 500/10.")
    void stall(String value) {
        changes.add(SettingOverride.shortcut("--stall", "network.stall", value));
    }

    /** How each source was asked for, among these files, folders and bundled names. */
    public List<Invocation> invocations(List<String> named, List<Source> sources) {
        List<String> words = changes.stream()
                .flatMap(change -> Stream.of(change.typed().split(" ", 2)))
                .toList();
        List<String> folders =
                named.stream().filter(name -> Files.isDirectory(Path.of(name))).toList();
        return sources.stream()
                .map(source -> new Invocation(source.label(), source instanceof Source.File, words, folders))
                .toList();
    }
}

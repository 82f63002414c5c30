package dev.lagbench.cli.options;

import dev.lagbench.scenarios.SettingOverride;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that mean the same to a simulation and a proxy. Their values are read by the same code as a file's. */
public abstract class LinkOptions {
    private final List<SettingOverride> changes = new ArrayList<>();

    /** In the order typed, so that a later one wins. */
    public List<SettingOverride> changes() {
        return List.copyOf(changes);
    }

    @Option(names = "--seed", paramLabel = "N", order = 12, description = "The seed of every random draw.")
    void seed(String value) {
        change("--seed", "seed", value);
    }

    @Option(names = "--latency", paramLabel = "TIME", order = 14, description = "The round trip, such as 150ms.")
    void latency(String value) {
        change("--latency", "network.latency", value);
    }

    @Option(
            names = "--jitter",
            paramLabel = "TIME",
            order = 15,
            description = "How far each trip varies, such as 20ms.")
    void jitter(String value) {
        change("--jitter", "network.jitter", value);
    }

    @Option(names = "--loss", paramLabel = "SHARE", order = 16, description = "Packets lost each way, such as 2%%.")
    void loss(String value) {
        change("--loss", "network.loss", value);
    }

    @Option(
            names = "--stall",
            paramLabel = "STALL",
            order = 17,
            description = "A periodic stall, such as '500ms every 10s' or 500/10.")
    void stall(String value) {
        change("--stall", "network.stall", value);
    }

    void change(String option, String key, String value) {
        changes.add(SettingOverride.shortcut(option, key, value));
    }

    /** Picocli gives all the occurrences of {@code --set} so far, at each one. */
    void setLast(List<String> assignments) {
        if (!assignments.isEmpty()) {
            changes.add(SettingOverride.set(assignments.get(assignments.size() - 1)));
        }
    }
}

package dev.lagbench.cli.options;

import java.util.List;
import picocli.CommandLine.Option;

/** The options that change the settings of a proxy, which has no players and one run. */
public final class ProxyOptions extends LinkOptions {
    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            order = 10,
            description = "Set a key by its dotted path, such as network.down.loss=5%%.")
    void set(List<String> assignments) {
        setLast(assignments);
    }

    @Option(names = "--duration", paramLabel = "TIME", order = 13, description = "Stop after this long, such as 5min.")
    void duration(String value) {
        change("--duration", "duration", value);
    }
}

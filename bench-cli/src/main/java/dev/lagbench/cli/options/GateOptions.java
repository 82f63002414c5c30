package dev.lagbench.cli.options;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the gate. */
public final class GateOptions {
    @Option(
            names = "--baseline",
            paramLabel = "DIR",
            order = 40,
            description = "Fail where results are worse than those saved in this folder.")
    @Nullable
    public Path folder;

    @Option(
            names = "--update-baseline",
            order = 41,
            description = "Save these results as the baseline, accepting what changed.")
    public boolean update;
}

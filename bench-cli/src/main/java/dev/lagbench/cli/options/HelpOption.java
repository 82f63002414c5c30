package dev.lagbench.cli.options;

import picocli.CommandLine.Option;

/** {@code --help}, which every command takes. */
public final class HelpOption {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            order = 100,
            description = "Show this help.")
    boolean wanted;
}

package dev.lagbench.cli;

import picocli.CommandLine.Option;

/** {@code --help}, which every command takes. */
final class HelpOption {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            order = 100,
            description = "Show this help.")
    boolean wanted;
}

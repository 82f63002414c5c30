package dev.lagbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lagbench.reports.ReportJson;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;
import picocli.CommandLine.Option;

/** The entry point, and the list of commands. */
@Command(
        name = "bench",
        version = "Lagbench " + ReportJson.VERSION,
        synopsisSubcommandLabel = "COMMAND",
        description =
                "Play game clients and a server over a simulated network, and count what prediction gets wrong.%n",
        commandListHeading = "%nCommands:%n",
        footer = {
            "%nExamples:",
            "  bench run dash-on-4g              play a bundled scenario",
            "  bench run dash-on-4g --loss 5%%    the same on a worse link",
            "  bench new mine.yaml               start your own",
            "  bench run --help                  every option of a command",
            "%nExit status: 0 all held; 1 an expectation or invariant failed; 2 bad input; 3 a crash."
        })
public final class Main {
    private static final int PAGE_WIDTH = 100;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private Main() {}

    public static void main(String[] args) {
        System.exit(execute(Streams.standard(), args));
    }

    /** Runs one command line and returns its exit status. */
    static int execute(Streams streams, String... args) {
        Failures failures = new Failures(streams.err());
        PrintWriter out = new PrintWriter(streams.out(), false, UTF_8);
        try {
            int status = withHelp(new Main())
                    .addSubcommand(withHelp(new RunCommand(streams)))
                    .addSubcommand(withHelp(new ExplainCommand(streams)))
                    .addSubcommand(withHelp(new ImportCommand(streams)))
                    .addSubcommand(withHelp(new CompareCommand(streams)))
                    .addSubcommand(withHelp(new TuneCommand(streams)))
                    .addSubcommand(withHelp(new HuntCommand(streams)))
                    .addSubcommand(withHelp(new MergeCommand(streams)))
                    .addSubcommand(withHelp(new NewCommand(streams)))
                    .addSubcommand(withHelp(new ListCommand()))
                    .addSubcommand(withHelp(new SchemaCommand(streams)))
                    .addSubcommand(withHelp(new CompletionCommand()))
                    .addSubcommand(new CommandLine.HelpCommand())
                    .setOut(out)
                    .setErr(new PrintWriter(streams.err(), true, UTF_8))
                    .setColorScheme(Help.defaultColorScheme(streams.colour() ? Help.Ansi.ON : Help.Ansi.OFF))
                    .setUsageHelpWidth(PAGE_WIDTH)
                    .setExpandAtFiles(false)
                    .setOverwrittenOptionsAllowed(true)
                    .setParameterExceptionHandler((misuse, typed) -> failures.ofUsage(misuse))
                    .setExecutionExceptionHandler((failure, command, parsed) -> failures.of(failure))
                    .execute(args);
            return out.checkError() ? failures.ofOutput() : status;
        } catch (RuntimeException | Error failure) {
            // Left alone, the JVM would exit 1, which means that an expectation failed.
            return failures.of(failure);
        }
    }

    private static CommandLine withHelp(Object command) {
        return new CommandLine(command).addMixin("help", new HelpOption());
    }
}

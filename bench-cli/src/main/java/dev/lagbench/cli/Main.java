package dev.lagbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lagbench.cli.commands.CompareCommand;
import dev.lagbench.cli.commands.CompletionCommand;
import dev.lagbench.cli.commands.ExplainCommand;
import dev.lagbench.cli.commands.HuntCommand;
import dev.lagbench.cli.commands.ImportCommand;
import dev.lagbench.cli.commands.ListCommand;
import dev.lagbench.cli.commands.MergeCommand;
import dev.lagbench.cli.commands.NewCommand;
import dev.lagbench.cli.commands.ProxyCommand;
import dev.lagbench.cli.commands.RunCommand;
import dev.lagbench.cli.commands.SchemaCommand;
import dev.lagbench.cli.commands.TuneCommand;
import dev.lagbench.cli.console.ErrorReporter;
import dev.lagbench.cli.console.ExitStatus;
import dev.lagbench.cli.console.Streams;
import dev.lagbench.cli.options.HelpOption;
import dev.lagbench.reports.document.WrittenBy;
import dev.lagbench.sim.watchdog.Watchdog;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** The entry point, and the list of commands. */
@Command(
        name = "bench",
        version = "Lagbench " + WrittenBy.VERSION,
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
        Streams streams = Streams.standard();
        // What a user's Java prints must not end up inside results such as --json.
        System.setOut(streams.err());
        ExitStatus.exit(streams, execute(streams, args));
    }

    /** Runs one command line and returns its exit status. */
    static int execute(Streams streams, String... args) {
        ErrorReporter failures = new ErrorReporter(streams.err());
        try {
            return Watchdog.watch(() -> execute(streams, failures, args));
        } catch (RuntimeException | Error failure) {
            // Left alone, the JVM would exit 1, which means that an expectation failed.
            return failures.of(failure);
        }
    }

    private static int execute(Streams streams, ErrorReporter failures, String... args) {
        PrintWriter out = new PrintWriter(streams.out(), false, UTF_8);
        int status = withCommands(streams, args.length == 0 ? "" : args[0])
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
    }

    /** Reading a command's options takes several milliseconds, so only those that this call can need are read. */
    private static CommandLine withCommands(Streams streams, String first) {
        List<Object> commands = List.of(
                new RunCommand(streams),
                new ExplainCommand(streams),
                new ImportCommand(streams),
                new CompareCommand(streams),
                new TuneCommand(streams),
                new HuntCommand(streams),
                new MergeCommand(streams),
                new ProxyCommand(streams),
                new NewCommand(streams),
                new ListCommand(),
                new SchemaCommand(streams),
                new CompletionCommand());
        CommandLine main = withHelp(new Main());
        for (Object command : commands) {
            Command declared = command.getClass().getAnnotation(Command.class);
            if (declared.name().equals(first) || first.equals("help") || first.equals("completion")) {
                main.addSubcommand(withHelp(command));
            } else {
                CommandSpec heading = CommandSpec.create().name(declared.name());
                heading.usageMessage().description(declared.description()).header(declared.header());
                main.addSubcommand(declared.name(), heading);
            }
        }
        return main;
    }

    private static CommandLine withHelp(Object command) {
        return new CommandLine(command).addMixin("help", new HelpOption());
    }
}

package dev.lagbench.cli.console;

import dev.lagbench.cli.Main;
import dev.lagbench.game.CodeFailure;
import dev.lagbench.reports.document.Terminal;
import dev.lagbench.scenarios.BadScenario;
import dev.lagbench.settings.Names;
import dev.lagbench.usercode.UserStack;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Tells the user what stopped a command, and chooses the exit status. Only a crash gets a stack trace. */
public record ErrorReporter(PrintStream err) {
    public int ofUsage(ParameterException misuse) {
        if (misuse.getCause() instanceof BadScenario bad) {
            return of(bad);
        }
        CommandLine command = misuse.getCommandLine();
        if (command.getParseResult() != null
                && command.getParseResult().originalArgs().isEmpty()) {
            command.usage(err, CommandLine.Help.Ansi.OFF);
            return ExitStatus.BAD_INPUT;
        }
        Optional<String> unknown = unknownCommand(misuse);
        say(unknown.orElse(String.valueOf(misuse.getMessage())));
        List<String> near =
                misuse instanceof UnmatchedArgumentException unmatched ? unmatched.getSuggestions() : List.of();
        if (unknown.isEmpty() && !near.isEmpty()) {
            err.println("Did you mean " + String.join(" or ", near) + "?");
        }
        err.println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
        return ExitStatus.BAD_INPUT;
    }

    private static Optional<String> unknownCommand(ParameterException misuse) {
        Set<String> commands = misuse.getCommandLine().getSubcommands().keySet();
        if (commands.isEmpty()
                || !(misuse instanceof UnmatchedArgumentException unmatched)
                || unmatched.isUnknownOption()) {
            return Optional.empty();
        }
        return unmatched.getUnmatched().stream().findFirst().map(word -> Names.unknown("command", word, commands));
    }

    public int ofOutput() {
        say("cannot write to standard output");
        return ExitStatus.BAD_INPUT;
    }

    public int of(Throwable failure) {
        if (failure instanceof BadScenario) {
            err.println(failure.getMessage());
            return ExitStatus.BAD_INPUT;
        }
        if (failure instanceof CodeFailure) {
            err.print("bench: ");
            String.valueOf(failure.getMessage()).lines().map(Terminal::safe).forEach(err::println);
            return ExitStatus.CRASHED;
        }
        if (!(failure instanceof OutOfMemoryError)
                && UserStack.of(failure, Main.class).endsInUserCode()) {
            return of(CodeFailure.of(failure, Main.class));
        }
        if (failure instanceof IOException) {
            say(String.valueOf(failure.getMessage()));
            return ExitStatus.BAD_INPUT;
        }
        if (failure instanceof OutOfMemoryError) {
            say("out of memory; use fewer --threads, or a larger heap, as with JAVA_OPTS=-Xmx4g");
        } else {
            say("crashed; please report this, with the scenario and the lines below");
            failure.printStackTrace(err);
        }
        return ExitStatus.CRASHED;
    }

    private void say(String message) {
        err.println("bench: " + Terminal.safe(message));
    }
}

package dev.lagbench.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.Map;
import picocli.CommandLine.Help.Ansi;

/**
 * Where a command prints: results to {@code out}, progress and errors to {@code err}.
 *
 * @param colour whether results may be coloured
 * @param progress whether a progress bar may be drawn
 */
public record Streams(PrintStream out, PrintStream err, boolean colour, boolean progress) {
    /** The process's own streams, in UTF-8 whatever the locale. */
    public static Streams standard() {
        // Results leave in one write, so that a reader that stops early, such as head, is no error.
        PrintStream out = new PrintStream(
                new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16), false, UTF_8);
        PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
        return of(out, err, isTerminal("out"), isTerminal("err"), System.getenv());
    }

    public static Streams of(
            PrintStream out,
            PrintStream err,
            boolean outIsTerminal,
            boolean errIsTerminal,
            Map<String, String> environment) {
        boolean dumb = "dumb".equals(environment.get("TERM"));
        boolean noColour = !environment.getOrDefault("NO_COLOR", "").isEmpty();
        return new Streams(out, err, outIsTerminal && !dumb && !noColour, errIsTerminal && !dumb);
    }

    /** Java cannot ask this of one stream, so the launcher says. Without the launcher, picocli guesses. */
    private static boolean isTerminal(String stream) {
        String told = System.getProperty("lagbench.terminal." + stream);
        return told == null ? Ansi.AUTO.enabled() : Boolean.parseBoolean(told);
    }
}

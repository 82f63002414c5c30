package dev.lagbench.reports;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * How one scenario was asked for on the command line.
 *
 * @param scenario its file or its bundled name
 * @param isFile whether it was a file where it was played, which a merge elsewhere cannot see
 * @param options the words that changed its settings
 * @param folders all the folders of scenarios that the command named
 */
public record Invocation(String scenario, boolean isFile, List<String> options, List<String> folders) {
    private static final Pattern PLAIN = Pattern.compile("[\\w%+,./:@-][\\w%+,./:=@-]*");

    /** The command that explains one run as it was played, for a POSIX shell. */
    public String explain(int run) {
        boolean likeAnOption = scenario.startsWith("-") || scenario.startsWith("@");
        List<String> words = new ArrayList<>(
                List.of("bench", "explain", (likeAnOption ? "./" : "") + scenario, "--run", Integer.toString(run)));
        words.addAll(options);
        return words.stream().map(Invocation::quoted).collect(Collectors.joining(" "));
    }

    /** The command that explains the recording in a folder of results. */
    public static String explainSaved(Path folder) {
        return "bench explain " + quoted(folder.toString().matches("[-@].*") ? "./" + folder : folder.toString());
    }

    public static String quoted(String word) {
        return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}

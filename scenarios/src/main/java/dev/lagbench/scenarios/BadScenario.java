package dev.lagbench.scenarios;

import dev.lagbench.settings.Origin;
import dev.lagbench.settings.Problem;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** Input that cannot be run. The message is ready to print: each problem with its place and the line itself. */
public final class BadScenario extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int MOST_SHOWN = 50;
    private static final int WIDEST_EXCERPT = 120;
    private static final int LONGEST_MESSAGE = 700;

    private final transient List<Problem> problems;

    public BadScenario(List<Problem> problems) {
        super(null, null, false, false);
        List<String> sources = problems.stream()
                .map(problem -> problem.origin().source())
                .distinct()
                .toList();
        this.problems = problems.stream()
                .distinct()
                .sorted(Comparator.comparingInt((Problem problem) ->
                                sources.indexOf(problem.origin().source()))
                        .thenComparingInt(problem -> problem.origin().line())
                        .thenComparingInt(problem -> problem.origin().column()))
                .toList();
    }

    public BadScenario(Origin origin, String message) {
        this(List.of(new Problem(origin, message)));
    }

    /** Every problem once, in the order of their lines. */
    public List<Problem> problems() {
        return problems;
    }

    @Override
    public String getMessage() {
        String shown =
                problems.stream().limit(MOST_SHOWN).map(BadScenario::render).collect(Collectors.joining("\n"));
        int left = problems.size() - MOST_SHOWN;
        return left > 0 ? shown + "\n... and " + left + " more" : shown;
    }

    public static String place(Origin origin) {
        return origin.source() + (origin.line() == 0 ? "" : ":" + origin.line() + ":" + origin.column());
    }

    private static String render(Problem problem) {
        Origin origin = problem.origin();
        String heading = printable(shortened(place(origin)) + ": " + shortened(problem.message()));
        if (origin.line() == 0 || origin.text().isBlank()) {
            return heading;
        }
        int[] line = origin.text().codePoints().toArray();
        int at = Math.min(origin.column() - 1, line.length);
        int from = line.length <= WIDEST_EXCERPT ? 0 : Math.max(0, at - WIDEST_EXCERPT / 2);
        String excerpt = new String(line, from, Math.min(WIDEST_EXCERPT, line.length - from));
        return heading + "\n    " + printable(excerpt) + "\n    " + " ".repeat(at - from) + "^";
    }

    /** Cuts out the middle, which is the user's own text; the advice is at the end. */
    private static String shortened(String text) {
        int half = LONGEST_MESSAGE / 2;
        return text.length() <= LONGEST_MESSAGE
                ? text
                : text.substring(0, half) + " ... " + text.substring(text.length() - half);
    }

    /** A file's control characters must not reach the terminal. */
    private static String printable(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }
}

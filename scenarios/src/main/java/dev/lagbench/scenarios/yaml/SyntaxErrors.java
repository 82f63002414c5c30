package dev.lagbench.scenarios.yaml;

import dev.lagbench.scenarios.BadScenario;
import dev.lagbench.settings.Origin;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;

/** Puts the YAML parser's complaints in the words of the slips that cause them. */
final class SyntaxErrors {
    static final String ODD_SPACE = "this line has a no-break space, as text copied from a page can; use plain spaces";

    private SyntaxErrors() {}

    /** {@code places} gives the origin of a line and a column, each from 0. */
    static BadScenario explain(MarkedYamlEngineException bad, BiFunction<Integer, Integer, Origin> places) {
        String context = Objects.requireNonNullElse(bad.getContext(), "");
        String problem = Objects.requireNonNullElse(bad.getProblem(), "");
        Origin found = bad.getProblemMark().map(mark -> at(mark, places)).orElseGet(() -> places.apply(0, 0));
        Origin opened = bad.getContextMark().map(mark -> at(mark, places)).orElse(found);
        // The parser may only notice on the next line.
        for (Origin line : List.of(places.apply(Math.max(0, opened.line() - 2), 0), opened)) {
            if (line.text().contains(":\u00a0") || line.text().stripLeading().startsWith("\u00a0")) {
                return new BadScenario(line, ODD_SPACE);
            }
        }
        if (found.text().startsWith("```")) {
            return new BadScenario(found, "this is a Markdown fence; remove the lines that start with ```");
        }
        return explain(context, problem, found, opened);
    }

    private static BadScenario explain(String context, String problem, Origin found, Origin opened) {
        if (problem.contains("TAB")) {
            return new BadScenario(found, "YAML does not allow a tab here; use spaces");
        }
        if (context.contains("quoted scalar") && problem.contains("unexpected")) {
            return new BadScenario(opened, "this quote is never closed");
        }
        if (context.contains("flow mapping") || context.contains("flow sequence")) {
            return new BadScenario(opened, "this bracket is not closed, or a comma is missing inside it");
        }
        if (context.contains("simple key")) {
            return new BadScenario(opened, "expected 'key: value', with a space after the colon");
        }
        return new BadScenario(found, "not valid YAML: " + problem + advice(context, problem));
    }

    private static String advice(String context, String problem) {
        if (problem.contains("mapping values are not allowed")) {
            return ". Check the indentation and the colon on this line and the one above, and quote text that holds ': '";
        }
        if (problem.contains("escape") || context.contains("double-quoted")) {
            return ". Use single quotes around text with a backslash";
        }
        return context.contains("block") ? ". Check the indentation: the keys or items of one block line up" : "";
    }

    private static Origin at(Mark mark, BiFunction<Integer, Integer, Origin> places) {
        return places.apply(mark.getLine(), mark.getColumn());
    }
}

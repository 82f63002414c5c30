package dev.lagbench.reports;

import dev.lagbench.hunt.Failure;
import dev.lagbench.hunt.Find;
import dev.lagbench.hunt.Outcome;
import dev.lagbench.hunt.Tried;
import dev.lagbench.reports.document.Figures;
import dev.lagbench.reports.document.Terminal;
import dev.lagbench.settings.Range;
import dev.lagbench.study.Expectation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code bench hunt} prints. */
public final class HuntSummary {
    private HuntSummary() {}

    /** {@code scenario} is the path of the find's file, if there is one. */
    public static String of(Outcome outcome, String scenario) {
        List<String> lines = new ArrayList<>();
        Find find = outcome.find();
        if (!outcome.already().isEmpty()) {
            lines.add(outcome.name() + " already fails, with no fault added, so there is nothing to hunt:");
            outcome.already().forEach(failure -> lines.add("  ✗ " + describe(failure)));
        } else if (find == null) {
            nothing(outcome, lines);
        } else {
            found(outcome.name(), find, scenario, lines);
        }
        outcome.doubts()
                .forEach(rule -> lines.addAll(List.of(
                        "",
                        "Note: even without faults, '" + rule
                                + "' is not proven, so chance plays a part. Give the scenario more runs.")));
        return lines.stream().map(line -> Terminal.safe(line) + "\n").collect(Collectors.joining());
    }

    /** The comment at the top of a find's file. */
    public static String comment(Find find) {
        return Stream.concat(
                        Stream.of(
                                "Found by bench hunt"
                                        + (find.shrunk() ? "." : ", which stopped before shrinking was over."),
                                describe(find.failure())),
                        find.edges().stream().map(edge -> "It " + edge.text() + "."))
                .map(line -> "# " + Terminal.safe(line) + "\n")
                .collect(Collectors.joining());
    }

    public static String describe(Failure failure) {
        Expectation line = failure.line();
        Double value = failure.value();
        if (line != null) {
            return failure.name() + " fails: " + (value == null ? failure.detail() : "measured " + figure(value, line));
        }
        return failure.sort() == Failure.Sort.CRASH
                ? "a crash: " + failure.detail().lines().findFirst().orElse(failure.name())
                : "the invariant " + failure.name() + " breaks for " + failure.detail();
    }

    private static String figure(double value, Expectation line) {
        return Figures.of(value, line.metric(), line.stat(), ExpectationsTable.digits(value, line));
    }

    private static void found(String name, Find find, String scenario, List<String> lines) {
        Expectation line = find.failure().line();
        Double without = find.without();
        lines.add(name + ": trial " + Figures.count(find.trial()) + " broke it");
        lines.add("  ✗ " + describe(find.failure())
                + (line == null || without == null ? "" : ", and " + figure(without, line) + " without the faults"));
        section(lines, "Faults", find.faults());
        section(lines, "Edge", find.edges().stream().map(Find.Edge::text).toList());
        section(
                lines,
                "What followed",
                find.incidents().stream()
                        .flatMap(told -> Stream.concat(
                                Stream.of(told.title()), told.facts().stream().map(fact -> "  " + fact)))
                        .toList());
        section(lines, "Shrunk", List.of("from " + size(find.from()), "to   " + size(find.to())));
        Invocation again = new Invocation(scenario, true, List.of(), List.of());
        lines.add("");
        lines.add("The scenario is in " + scenario);
        if (find.failure().sort() != Failure.Sort.CRASH) {
            lines.add("  " + again.explain(find.failure().run()));
        }
    }

    private static String size(Find.Size size) {
        return Figures.counted(size.faults(), "fault") + ", " + Figures.counted(size.players(), "player") + ", "
                + Figures.counted(size.runs(), "run") + " of " + Range.exactly(size.durationNanos());
    }

    private static void nothing(Outcome outcome, List<String> lines) {
        Tried tried = outcome.tried();
        lines.add(outcome.name() + ": nothing found in " + Figures.counted(tried.trials(), "trial"));
        section(
                lines,
                "Tried",
                new TreeMap<>(tried.kinds())
                        .entrySet().stream()
                                .map(each -> String.format(
                                        Locale.ROOT,
                                        "%-13s %14s, up to %s",
                                        each.getKey().key(),
                                        Figures.counted(each.getValue().faults(), "fault"),
                                        each.getKey().format(each.getValue().largest())))
                                .toList());
        section(
                lines,
                "Closest",
                tried.worst().stream()
                        .map(each -> Failure.nameOf(each.line()) + ": measured " + figure(each.value(), each.line()))
                        .toList());
        if (tried.unmeasured() > 0) {
            lines.add("");
            lines.add("In " + Figures.counted(tried.unmeasured(), "trial")
                    + " the faults left a line with nothing to measure, which is no find.");
        }
    }

    private static void section(List<String> lines, String title, List<String> items) {
        if (!items.isEmpty()) {
            lines.addAll(List.of("", title));
            items.forEach(item -> lines.add("  " + item));
        }
    }
}

package dev.lagbench.reports;

import dev.lagbench.analysis.expect.Expectation;
import dev.lagbench.analysis.hunt.Coverage;
import dev.lagbench.analysis.hunt.Failure;
import dev.lagbench.analysis.hunt.Find;
import dev.lagbench.analysis.hunt.HuntResult;
import dev.lagbench.reports.document.Badge;
import dev.lagbench.reports.document.ContentBlock;
import dev.lagbench.reports.document.ContentBlock.PlainLines;
import dev.lagbench.reports.document.Document;
import dev.lagbench.reports.document.Figures;
import dev.lagbench.reports.document.Section;
import dev.lagbench.reports.document.Terminal;
import dev.lagbench.settings.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The document of a hunt. */
public final class HuntSummary {
    private HuntSummary() {}

    /** {@code scenario} is the path of the find's file, if there is one. */
    public static Document of(HuntResult outcome, String scenario) {
        List<ContentBlock> blocks = new ArrayList<>();
        Find find = outcome.find();
        String words;
        if (!outcome.already().isEmpty()) {
            words = "already fails, with no fault added, so there is nothing to hunt";
            section(
                    blocks,
                    outcome.name() + " " + words + ":",
                    outcome.already().stream()
                            .map(failure -> "✗ " + describe(failure))
                            .toList());
        } else if (find == null) {
            words = "nothing found in " + Figures.counted(outcome.tried().trials(), "trial");
            blocks.add(new PlainLines(List.of(outcome.name() + ": " + words)));
            nothing(outcome.tried(), blocks);
        } else {
            words = "trial " + Figures.count(find.trial()) + " broke it";
            found(outcome.name() + ": " + words, find, scenario, blocks);
        }
        section(
                blocks,
                "Not proven even without faults, so chance plays a part. Give the scenario more runs.",
                outcome.doubts().stream().map(rule -> "? " + rule).toList());
        return new Document(
                Badge.of(outcome.passed()),
                outcome.name(),
                words,
                "",
                Document.Headline.NONE,
                List.of(Section.of("The hunt", "", blocks)));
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

    private static void found(String heading, Find find, String scenario, List<ContentBlock> blocks) {
        Expectation line = find.failure().line();
        Double without = find.without();
        String otherwise =
                line == null || without == null ? "" : ", and " + figure(without, line) + " without the faults";
        section(blocks, heading, List.of("✗ " + describe(find.failure()) + otherwise));
        section(blocks, "Faults", find.faults());
        section(blocks, "Edge", find.edges().stream().map(Find.Edge::text).toList());
        section(
                blocks,
                "What followed",
                find.incidents().stream()
                        .flatMap(told -> Stream.concat(
                                Stream.of(told.title()), told.facts().stream().map(fact -> "  " + fact)))
                        .toList());
        section(blocks, "Shrunk", List.of("from " + size(find.from()), "to   " + size(find.to())));
        Invocation again = new Invocation(scenario, true, List.of(), List.of());
        List<String> lines = new ArrayList<>(List.of("The scenario is in " + scenario));
        if (find.failure().sort() != Failure.Sort.CRASH) {
            lines.add("  " + again.explain(find.failure().run()));
        }
        blocks.add(new PlainLines(lines));
    }

    private static String size(Find.Size size) {
        return Figures.counted(size.faults(), "fault") + ", " + Figures.counted(size.players(), "player") + ", "
                + Figures.counted(size.runs(), "run") + " of " + Range.exactly(size.durationNanos());
    }

    private static void nothing(Coverage tried, List<ContentBlock> blocks) {
        section(
                blocks,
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
                blocks,
                "Closest",
                tried.worst().stream()
                        .map(each -> Failure.nameOf(each.line()) + ": measured " + figure(each.value(), each.line()))
                        .toList());
        if (tried.unmeasured() > 0) {
            blocks.add(new PlainLines(List.of("In " + Figures.counted(tried.unmeasured(), "trial")
                    + " the faults left a line with nothing to measure, which is no find.")));
        }
    }

    private static void section(List<ContentBlock> blocks, String title, List<String> items) {
        if (!items.isEmpty()) {
            blocks.add(new PlainLines(
                    Stream.concat(Stream.of(title), items.stream().map(item -> "  " + item))
                            .toList()));
        }
    }
}

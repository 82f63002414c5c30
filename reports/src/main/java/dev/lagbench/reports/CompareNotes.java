package dev.lagbench.reports;

import dev.lagbench.analysis.compare.ComparedCase;
import dev.lagbench.analysis.compare.Comparison;
import dev.lagbench.analysis.compare.MeasureChange;
import dev.lagbench.measure.Metrics;
import dev.lagbench.reports.document.Figures;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;

/** The sentences under a comparison. What several cases share is said once. */
public final class CompareNotes {
    private CompareNotes() {}

    public static List<String> warnings(Comparison comparison) {
        List<String> warnings = new ArrayList<>();
        comparison.idleKeys().forEach(key -> warnings.add("varying " + key + " changed nothing"));
        byCase(comparison, each -> each.broken() ? List.of("an invariant broke") : List.of())
                .forEach((what, cases) ->
                        warnings.add(what + " in " + cases + ", so those numbers are not to be trusted"));
        hardlyPlayed(comparison).ifPresent(words -> warnings.add("players " + words));
        byCase(comparison, each -> List.copyOf(new TreeSet<>(each.digest().outdated())))
                .forEach((metric, cases) -> warnings.add("an earlier Lagbench counted " + metric + " differently in "
                        + cases + ", so it is not compared with newer results"));
        byCase(comparison, ComparedCase::warnings).forEach((what, cases) -> warnings.add(what + ", in " + cases));
        if (comparison.rows().stream()
                .flatMap(row -> row.shifts().stream())
                .flatMap(Optional::stream)
                .anyMatch((MeasureChange shift) -> !shift.paired())) {
            warnings.add(
                    "some cases differ in seed or runs, or cannot be repeated, so their changes are not paired and have wider intervals");
        }
        return warnings;
    }

    static Optional<String> hardlyPlayed(Comparison comparison) {
        return byCase(comparison, each -> each.hardlyPlayed() ? List.of("") : List.of()).values().stream()
                .findFirst()
                .map(cases -> "could not play for " + Figures.percent(Metrics.MUCH_DOWNTIME, 2)
                        + " of the time or more in " + cases);
    }

    /** The cases that each text is true of, as in "cases 1-3, 7". */
    static Map<String, String> byCase(Comparison comparison, Function<ComparedCase, List<String>> texts) {
        Map<String, List<Integer>> numbers = new LinkedHashMap<>();
        for (int i = 0; i < comparison.cases().size(); i++) {
            for (String text : texts.apply(comparison.cases().get(i))) {
                numbers.computeIfAbsent(text, key -> new ArrayList<>()).add(i + 1);
            }
        }
        Map<String, String> named = new LinkedHashMap<>();
        numbers.forEach((text, cases) ->
                named.put(text, cases.size() == comparison.cases().size() ? "every case" : listed(cases)));
        return named;
    }

    private static String listed(List<Integer> cases) {
        List<String> spans = new ArrayList<>();
        for (int from = 0, to; from < cases.size(); from = to) {
            to = from + 1;
            while (to < cases.size() && cases.get(to) - cases.get(from) == to - from) {
                to++;
            }
            spans.add(cases.get(from) + (to - from > 1 ? "-" + cases.get(to - 1) : ""));
        }
        return (cases.size() == 1 ? "case " : "cases ") + String.join(", ", spans);
    }
}

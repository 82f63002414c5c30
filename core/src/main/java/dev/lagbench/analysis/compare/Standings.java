package dev.lagbench.analysis.compare;

import dev.lagbench.analysis.stats.Trend;
import dev.lagbench.measure.Meaning;
import dev.lagbench.measure.Metric;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Which choices do best on each measure that every case has. A contender is one choice under all of the conditions,
 * such as a model at every loss, and is given as the indexes of its cases.
 */
public final class Standings {
    /**
     * The contenders that no other clearly beats on a measure, with the very best first.
     *
     * @param worst the contender that is furthest behind them
     * @param gap between the best and the worst, as a share of the larger
     * @param catches what the best do worse on that can explain the lead, as when they play less
     */
    public record Lead(
            Measure measure, List<List<Integer>> best, List<Integer> worst, double gap, List<Measure> catches) {
        /** Whether it is about how often something goes wrong. */
        public boolean countsFaults() {
            Meaning meaning = measure.metric().meaning();
            return meaning.role() == Meaning.Role.FAULT && meaning.sizeOf() == null;
        }
    }

    private final Comparison comparison;
    private final List<ComparedCase> cases;
    private final boolean choosing;
    private final List<List<Integer>> contenders;
    private final List<Lead> leads;

    public Standings(Comparison comparison) {
        this.comparison = comparison;
        this.cases = comparison.cases();
        this.choosing = cases.get(0).variant().hasChoices()
                || cases.get(0).variant().settings().isEmpty()
                || cases.stream()
                                .map(each -> each.variant().source())
                                .distinct()
                                .count()
                        > 1;
        Map<Object, List<Integer>> grouped = new LinkedHashMap<>();
        for (int i = 0; i < cases.size(); i++) {
            Variant variant = cases.get(i).variant();
            Object choice = choosing && !variant.settings().isEmpty() ? variant.choices() : i;
            grouped.computeIfAbsent(choice, key -> new ArrayList<>()).add(i);
        }
        this.contenders = List.copyOf(grouped.values());
        this.leads = comparison.shown().stream()
                .map(Comparison.Row::measure)
                .filter(comparison::measuredInAll)
                .flatMap(measure -> lead(measure).stream())
                .sorted(Comparator.comparing((Lead lead) -> !lead.countsFaults())
                        .thenComparing(lead -> lead.best.size())
                        .thenComparing(lead -> -lead.gap))
                .toList();
    }

    /** False where only the conditions vary. Each case is then a contender. */
    public boolean choosing() {
        return choosing;
    }

    public List<List<Integer>> contenders() {
        return contenders;
    }

    /** Faults come first, and among them the most clear-cut. */
    public List<Lead> leads() {
        return leads;
    }

    private Optional<Lead> lead(Measure measure) {
        int sign = measure.metric().meaning().better() == Metric.Better.HIGHER ? -1 : 1;
        List<List<Integer>> ranked = contenders.stream()
                .filter(each ->
                        each.stream().noneMatch(index -> cases.get(index).broken()))
                .filter(each ->
                        !each.stream().allMatch(index -> cases.get(index).hardlyPlayed()))
                .sorted(Comparator.comparingDouble(each -> sign * mean(measure, each)))
                .toList();
        List<List<Integer>> behind = ranked.stream()
                .skip(1)
                .filter(each -> trails(each, ranked.get(0), measure))
                .toList();
        if (behind.isEmpty()) {
            return Optional.empty();
        }
        List<Integer> worst = behind.get(behind.size() - 1);
        List<List<Integer>> best =
                ranked.stream().filter(each -> !behind.contains(each)).toList();
        double first = mean(measure, best.get(0));
        double last = mean(measure, worst);
        double gap = Math.abs(first - last) / Math.max(first, last);
        return Optional.of(new Lead(measure, best, worst, gap, catches(best.get(0), worst, measure)));
    }

    private double mean(Measure measure, List<Integer> contender) {
        return contender.stream()
                .mapToDouble(index -> measure.of(cases.get(index)).orElseThrow())
                .average()
                .orElseThrow();
    }

    /** Clearly worse under most conditions, and clearly better under none. */
    private boolean trails(List<Integer> one, List<Integer> other, Measure measure) {
        List<Trend> trends = IntStream.range(0, Math.min(one.size(), other.size()))
                .mapToObj(i -> MeasureChange.between(cases, other.get(i), one.get(i), measure)
                        .filter(MeasureChange::isNews)
                        .map(MeasureChange::trend)
                        .orElse(Trend.NO_CLEAR_CHANGE))
                .toList();
        return Collections.frequency(trends, Trend.WORSE) * 2 > trends.size() && !trends.contains(Trend.BETTER);
    }

    /** A game that hardly plays must not be praised for its few mistakes. */
    private List<Measure> catches(List<Integer> leader, List<Integer> rival, Measure gain) {
        return comparison.shown().stream()
                .map(Comparison.Row::measure)
                .filter(comparison::measuredInAll)
                .filter(loss -> Trend.isHollow(gain.metric(), List.of(loss.metric())) && trails(leader, rival, loss))
                .toList();
    }
}

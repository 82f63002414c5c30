package dev.lagbench.analysis.compare;

import dev.lagbench.analysis.expect.Expectation;
import dev.lagbench.analysis.stats.Digest;
import dev.lagbench.analysis.stats.Trend;
import dev.lagbench.measure.Metric;
import dev.lagbench.results.Attribution;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Cases side by side, each measured against the first that met the same conditions.
 *
 * @param rows every measure that some case has a value for
 * @param beatenBy for each case, the index of one that beats it on every count
 * @param idleKeys the varied keys that changed nothing
 */
public record Comparison(List<ComparedCase> cases, List<Row> rows, List<OptionalInt> beatenBy, List<String> idleKeys) {
    /**
     * One measure across the cases.
     *
     * @param shifts for each case, its change from the first like case that has a value
     * @param shown whether it moved, or is the gain or the cost of one that did, or {@code expect} names it
     */
    public record Row(Measure measure, List<Optional<MeasureChange>> shifts, boolean shown) {}

    public static Comparison of(List<ComparedCase> cases) {
        List<Measure> watched =
                Measure.watchedIn(cases.stream().map(each -> each.digest().catalog()));
        List<Measure> expected = expected(cases, watched);
        List<List<String>> conditions =
                cases.stream().map(each -> each.variant().conditions()).toList();
        List<Row> rows = Stream.concat(watched.stream(), expected.stream())
                .distinct()
                .filter(measure ->
                        cases.stream().anyMatch(each -> measure.of(each).isPresent()))
                .map(measure -> row(measure, cases, conditions, expected.contains(measure)))
                .toList();
        List<String> idle = cases.get(0).variant().settings().keySet().stream()
                .filter(key -> changedNothing(key, cases))
                .toList();
        return new Comparison(
                cases,
                withoutHollowGains(withTrades(rows, cases), cases.size()),
                new Ranking(cases, watched).winners(),
                idle);
    }

    /** Where there is anything to gain, neither a gain nor its cost is shown without the other. */
    private static List<Row> withTrades(List<Row> rows, List<ComparedCase> cases) {
        BiPredicate<Row, Row> trade = (gain, cost) -> gain.measure.costs(cost.measure)
                && (gain.shown || cost.shown)
                && cases.stream().anyMatch(each -> gain.measure.of(each).orElse(0) > 0);
        return rows.stream()
                .map(row -> new Row(
                        row.measure,
                        row.shifts,
                        row.shown || rows.stream().anyMatch(other -> trade.test(row, other) || trade.test(other, row))))
                .toList();
    }

    private static List<Row> withoutHollowGains(List<Row> rows, int cases) {
        List<List<Metric>> worse = IntStream.range(0, cases)
                .mapToObj(index -> rows.stream()
                        .filter(row -> row.shifts
                                .get(index)
                                .filter(shift -> shift.trend() == Trend.WORSE && shift.isNews())
                                .isPresent())
                        .map(row -> row.measure.metric())
                        .toList())
                .toList();
        return rows.stream()
                .map(row -> new Row(
                        row.measure,
                        IntStream.range(0, cases)
                                .mapToObj(index -> row.shifts
                                        .get(index)
                                        .map(shift -> shift.trend() == Trend.BETTER
                                                        && Trend.isHollow(row.measure.metric(), worse.get(index))
                                                ? shift.asMerelyMoved()
                                                : shift))
                                .toList(),
                        row.shown))
                .toList();
    }

    /** What {@code expect} names. A counter that is compared anyway keeps its usual statistic. */
    private static List<Measure> expected(List<ComparedCase> cases, List<Measure> watched) {
        Map<String, Measure> named = new LinkedHashMap<>();
        for (ComparedCase each : cases) {
            for (ComparedCase.Line judged : each.lines()) {
                Expectation line = judged.expectation();
                Measure measure = watched.stream()
                        .filter(count ->
                                count.metric().name().equals(line.metric().name())
                                        && (count.metric() instanceof Metric.Counter || count.stat() == line.stat()))
                        .findFirst()
                        .orElse(new Measure(line.metric(), line.stat()));
                named.putIfAbsent(measure.name(), measure);
            }
        }
        return List.copyOf(named.values());
    }

    private static Row row(Measure measure, List<ComparedCase> cases, List<List<String>> conditions, boolean expected) {
        Map<List<String>, Integer> firsts = new HashMap<>();
        List<Optional<MeasureChange>> shifts = new ArrayList<>();
        boolean moved = false;
        for (int i = 0; i < cases.size(); i++) {
            Integer first = measure.of(cases.get(i)).isPresent() ? firsts.putIfAbsent(conditions.get(i), i) : null;
            Optional<MeasureChange> shift =
                    first == null ? Optional.empty() : MeasureChange.between(cases, first, i, measure);
            shifts.add(shift);
            moved |= shift.filter(MeasureChange::isNews).isPresent();
        }
        // What happens in one case and cannot in another is a difference too.
        boolean lopsided = cases.stream().anyMatch(each -> measure.of(each).isEmpty())
                && cases.stream().anyMatch(each -> measure.of(each).orElse(0) > 0);
        return new Row(
                measure,
                shifts,
                expected || moved || lopsided || measure.metric().meaning().own());
    }

    /** Whether cases that differ in this key alone always measured the very same. */
    private static boolean changedNothing(String key, List<ComparedCase> cases) {
        Map<List<Object>, Digest> firstSeen = new HashMap<>();
        for (ComparedCase each : cases) {
            Map<String, String> others = new HashMap<>(each.variant().settings());
            others.remove(key);
            Digest first = firstSeen.putIfAbsent(List.of(each.variant().source(), others), each.digest());
            if (first != null && !playedAlike(first, each.digest())) {
                return false;
            }
        }
        return firstSeen.size() < cases.size();
    }

    private static boolean playedAlike(Digest one, Digest other) {
        return one.pairsWith(other)
                && one.playerMinutes() == other.playerMinutes()
                && one.histograms().equals(other.histograms())
                && one.counters().keySet().equals(other.counters().keySet())
                && one.counters().keySet().stream()
                        .allMatch(name -> Attribution.includes(name)
                                || Objects.equals(
                                        one.counters().get(name),
                                        other.counters().get(name)));
    }

    public List<Row> shown() {
        return rows.stream().filter(Row::shown).toList();
    }

    public boolean measuredInAll(Measure measure) {
        return cases.stream().allMatch(each -> measure.of(each).isPresent());
    }

    public boolean hasExpectations() {
        return cases.stream().anyMatch(each -> !each.lines().isEmpty());
    }

    public boolean passed() {
        return cases.stream().allMatch(ComparedCase::passed);
    }

    public String name() {
        return nameOf(cases.stream().map(ComparedCase::name).toList());
    }

    /** One name for some cases' scenarios. */
    public static String nameOf(List<String> scenarios) {
        List<String> names = scenarios.stream().distinct().toList();
        return switch (names.size()) {
            case 1 -> names.get(0);
            case 2 -> names.get(0) + " and " + names.get(1);
            default -> names.get(0) + " and " + (names.size() - 1) + " more";
        };
    }
}

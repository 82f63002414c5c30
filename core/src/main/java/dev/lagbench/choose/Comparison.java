package dev.lagbench.choose;

import dev.lagbench.measure.Attribution;
import dev.lagbench.measure.Metric;
import dev.lagbench.study.Digest;
import dev.lagbench.study.Expectation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Cases side by side, each measured against the first.
 *
 * @param rows every measure that some case has a value for
 * @param beatenBy for each case, the index of one that beats it on every count
 * @param idleKeys the varied keys that changed nothing
 */
public record Comparison(List<Contender> cases, List<Row> rows, List<OptionalInt> beatenBy, List<String> idleKeys) {
    /**
     * One measure across the cases.
     *
     * @param reference the index of the first case that has a value
     * @param shifts for each case, its change from the reference
     * @param shown whether it moved, or is the gain or the cost of one that did, or {@code expect} names it
     */
    public record Row(Measure measure, int reference, List<Optional<Shift>> shifts, boolean shown) {}

    public static Comparison of(List<Contender> cases) {
        List<Measure> expected = expected(cases);
        Map<Measure, Row> rows = new LinkedHashMap<>();
        for (List<Measure> measures : List.of(Measure.COUNTS, expected)) {
            for (Measure measure : measures) {
                if (!rows.containsKey(measure)) {
                    row(measure, cases, expected.contains(measure)).ifPresent(row -> rows.put(measure, row));
                }
            }
        }
        for (List<Measure> trade : Measure.TRADES) {
            boolean atStake =
                    cases.stream().anyMatch(each -> trade.get(0).of(each).orElse(0) > 0);
            if (atStake && trade.stream().map(rows::get).anyMatch(row -> row != null && row.shown())) {
                trade.forEach(measure ->
                        rows.computeIfPresent(measure, (key, row) -> new Row(key, row.reference, row.shifts, true)));
            }
        }
        List<String> idle = cases.get(0).variant().settings().keySet().stream()
                .filter(key -> changedNothing(key, cases))
                .toList();
        return new Comparison(cases, List.copyOf(rows.values()), new Ranking(cases).winners(), idle);
    }

    /** What {@code expect} names. A counter that is compared anyway keeps its usual statistic. */
    private static List<Measure> expected(List<Contender> cases) {
        Map<String, Measure> named = new LinkedHashMap<>();
        for (Contender each : cases) {
            for (Contender.Line judged : each.lines()) {
                Expectation line = judged.expectation();
                Measure measure = Measure.COUNTS.stream()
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

    private static Optional<Row> row(Measure measure, List<Contender> cases, boolean expected) {
        int reference = 0;
        while (reference < cases.size() && measure.of(cases.get(reference)).isEmpty()) {
            reference++;
        }
        if (reference == cases.size()) {
            return Optional.empty();
        }
        List<Optional<Shift>> shifts = new ArrayList<>();
        boolean moved = false;
        for (int i = 0; i < cases.size(); i++) {
            Optional<Shift> shift =
                    i <= reference ? Optional.empty() : Shift.between(cases.get(reference), cases.get(i), measure);
            shifts.add(shift);
            moved |= shift.filter(Shift::isNews).isPresent();
        }
        // What happens in one case and cannot in another is a difference too.
        boolean lopsided = cases.stream().anyMatch(each -> measure.of(each).isEmpty())
                && cases.stream().anyMatch(each -> measure.of(each).orElse(0) > 0);
        return Optional.of(new Row(measure, reference, shifts, expected || moved || lopsided));
    }

    /** Whether cases that differ in this key alone always measured the very same. */
    private static boolean changedNothing(String key, List<Contender> cases) {
        Map<List<Object>, Digest> firstSeen = new HashMap<>();
        for (Contender each : cases) {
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

    public boolean passed() {
        return cases.stream().allMatch(Contender::passed);
    }

    public String name() {
        return nameOf(cases.stream().map(Contender::name).toList());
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

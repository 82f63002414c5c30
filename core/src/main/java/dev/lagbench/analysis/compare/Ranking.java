package dev.lagbench.analysis.compare;

import dev.lagbench.measure.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Finds the cases that are beaten on every count: another is no worse on any, and clearly better on one. */
final class Ranking {
    private final List<ComparedCase> cases;
    private final List<Measure> measures;
    private final List<double[]> scores = new ArrayList<>();
    private final List<List<String>> conditions = new ArrayList<>();

    Ranking(List<ComparedCase> cases, List<Measure> watched) {
        this.cases = cases;
        this.measures = watched.stream()
                .filter(measure -> measure.metric().meaning().better() != Metric.Better.NEITHER)
                .toList();
        for (ComparedCase each : cases) {
            scores.add(measures.stream()
                    .mapToDouble(measure -> score(measure, each))
                    .toArray());
            conditions.add(each.variant().conditions());
        }
    }

    /** A fault that never happened has no size. Anything else that was not measured is unknown, and so not better. */
    private static double score(Measure measure, ComparedCase each) {
        boolean free = measure.metric().meaning().sizeOf() != null && measure.appliesTo(each);
        return measure.of(each).orElse(free ? 0 : Double.NaN);
    }

    /** Whether one score is worse than another by more than a little. With no direction, any difference may be. */
    private boolean isWorse(int measure, double one, double other) {
        boolean higher = one > other * (1 + MeasureChange.SLIGHT);
        boolean lower = one * (1 + MeasureChange.SLIGHT) < other;
        return switch (measures.get(measure).metric().meaning().better()) {
            case LOWER -> higher;
            case HIGHER -> lower;
            case NEITHER, UNDECLARED -> higher || lower;
        };
    }

    /** For each case, one that beats it; an unbeaten one where that can be found. */
    List<OptionalInt> winners() {
        List<OptionalInt> first = IntStream.range(0, cases.size())
                .mapToObj(loser -> all().filter(rival -> beats(rival, loser)).findFirst())
                .toList();
        List<OptionalInt> winners = new ArrayList<>();
        for (int i = 0; i < cases.size(); i++) {
            int loser = i;
            OptionalInt unbeaten = all().filter(rival ->
                            first.get(loser).isPresent() && first.get(rival).isEmpty() && beats(rival, loser))
                    .findFirst();
            winners.add(unbeaten.isPresent() ? unbeaten : first.get(loser));
        }
        return winners;
    }

    private IntStream all() {
        return IntStream.range(0, cases.size());
    }

    private boolean beats(int rival, int loser) {
        ComparedCase winner = cases.get(rival);
        if (winner.broken()
                || winner.hardlyPlayed()
                || (cases.get(loser).passed() && !winner.passed())
                || !conditions.get(rival).equals(conditions.get(loser))) {
            return false;
        }
        double[] mine = scores.get(rival);
        double[] theirs = scores.get(loser);
        for (int i = 0; i < mine.length; i++) {
            if (Double.isNaN(mine[i]) != Double.isNaN(theirs[i]) || isWorse(i, mine[i], theirs[i])) {
                return false;
            }
        }
        return IntStream.range(0, mine.length)
                .filter(i -> isWorse(i, theirs[i], mine[i]))
                .anyMatch(i -> MeasureChange.between(cases, loser, rival, measures.get(i))
                        .filter(MeasureChange::beyondChance)
                        .isPresent());
    }
}

package dev.lagbench.choose;

import dev.lagbench.measure.Metric;
import dev.lagbench.settings.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Finds the cases that are beaten on every count: another is no worse on any, and clearly better on one. */
final class Ranking {
    private final List<Contender> cases;
    private final List<double[]> scores = new ArrayList<>();
    private final List<List<String>> conditions = new ArrayList<>();

    Ranking(List<Contender> cases) {
        this.cases = cases;
        for (Contender each : cases) {
            scores.add(Measure.COUNTS.stream()
                    .mapToDouble(count -> score(count, each))
                    .toArray());
            conditions.add(conditions(each.variant()));
        }
    }

    /** No samples of a cost is none of it. A metric that the model lacks is unknown, and so neither better nor worse. */
    private static double score(Measure count, Contender each) {
        boolean free = count.metric() instanceof Metric.Histogram && count.appliesTo(each);
        return count.of(each).orElse(free ? 0 : Double.NaN);
    }

    /**
     * What a case is up against, as opposed to what a developer chooses. Where the choices vary too, a case competes
     * only with those under the same conditions, or the best link would beat every other.
     */
    private static List<String> conditions(Variant variant) {
        Map<String, String> settings = variant.settings();
        if (settings.keySet().stream().noneMatch(Ranking::isChoice)) {
            return List.of();
        }
        List<String> conditions = new ArrayList<>(List.of(variant.source()));
        settings.forEach((key, value) -> conditions.add(isChoice(key) ? "" : value));
        return conditions;
    }

    private static boolean isChoice(String key) {
        String folded = Names.fold(key);
        return folded.startsWith("netcode") || folded.startsWith("game.") || folded.equals("network.transport");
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
        Contender winner = cases.get(rival);
        if (winner.broken()
                || (cases.get(loser).passed() && !winner.passed())
                || !conditions.get(rival).equals(conditions.get(loser))) {
            return false;
        }
        double[] mine = scores.get(rival);
        double[] theirs = scores.get(loser);
        for (int i = 0; i < mine.length; i++) {
            if (Double.isNaN(mine[i]) != Double.isNaN(theirs[i]) || mine[i] > theirs[i] * (1 + Shift.SLIGHT)) {
                return false;
            }
        }
        return IntStream.range(0, mine.length)
                .filter(i -> mine[i] * (1 + Shift.SLIGHT) < theirs[i])
                .anyMatch(i -> Shift.between(cases.get(loser), winner, Measure.COUNTS.get(i))
                        .filter(Shift::beyondChance)
                        .isPresent());
    }
}

package dev.lagbench.analysis.gate;

import dev.lagbench.analysis.expect.GatedStatistic;
import dev.lagbench.analysis.stats.Difference;
import dev.lagbench.analysis.stats.Digest;
import dev.lagbench.analysis.stats.Series;
import dev.lagbench.analysis.stats.Stat;
import dev.lagbench.analysis.stats.Trend;
import dev.lagbench.measure.Meaning;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One look at some runs beside a baseline. Its chance of a false alarm is shared out among the statistics (Bonferroni's
 * rule), which holds however they depend on each other.
 */
final class GateCheck {
    /** Groups share this much of the chance, so that however many there are, they cost the totals little power. */
    static final double FOR_GROUPS = 0.2;

    /** A change that chance explains less often than this is worth more runs. */
    private static final double SUSPICIOUS = 0.1;

    /** The share of the baseline's samples, for each minute of play, below which an observation has stopped. */
    private static final double FEWEST_SAMPLES = 0.4;

    private final Baseline stored;
    private final Baseline before;
    private final Baseline after;
    private final List<GatedStatistic> guards;
    private final boolean ownNetcode;
    private final List<Movement> movements = new ArrayList<>();
    private final List<String> unjudged = new ArrayList<>();

    /** What the baseline measured and these runs did not, each with the chance that they merely missed it. */
    private final Map<String, Double> absent = new LinkedHashMap<>();

    private final double chanceOfTotal;
    private final double chanceOfGroup;

    GateCheck(Baseline stored, Baseline after, List<GatedStatistic> guards, boolean ownNetcode, double chance) {
        this.stored = stored;
        this.before = stored.matching(after);
        this.after = after;
        this.guards = guards;
        this.ownNetcode = ownNetcode;
        if (!guards.isEmpty()) {
            measure();
        }
        // A statistic that is zero on both sides cannot raise an alarm, so it needs no share.
        List<Movement> live = movements.stream()
                .filter(movement ->
                        movement.difference().before() + movement.difference().after() > 0)
                .toList();
        double groups = (double)
                live.stream().filter(movement -> movement.group() != null).count();
        chanceOfTotal = chance * (groups > 0 ? 1 - FOR_GROUPS : 1) / Math.max(1, live.size() - groups);
        chanceOfGroup = chance * FOR_GROUPS / Math.max(1, groups);
    }

    private void measure() {
        measure(null);
        for (String group : after.groups().keySet()) {
            if (before.groups().containsKey(group)) {
                measure(group);
            } else {
                unjudged.add("the group " + group);
            }
        }
        before.groups().keySet().stream()
                .filter(group -> !after.groups().containsKey(group))
                .forEach(group -> absent.put("the group " + group, 0.0));
        before.total().catalog().all().stream()
                .filter(metric -> metric.meaning().watched() && !after.total().has(metric.name()))
                .forEach(metric -> absent.put(metric.name(), 0.0));
    }

    private void measure(@Nullable String group) {
        Digest then = before.of(group);
        Digest now = after.of(group);
        for (GatedStatistic guard : guards) {
            Optional<Difference> difference = guard.between(then, now);
            String metric = guard.metric().name();
            // A histogram that was empty is in the baseline all the same, and the count of its fault judges it.
            boolean stored = then.has(metric)
                    && (then.count(metric) == 0
                            || then.value(metric, guard.stat()).isPresent());
            if (difference.isPresent()) {
                movements.add(new Movement(group, guard, difference.get()));
            } else if (group == null
                    && !stored
                    && now.value(metric, guard.stat()).orElse(0) > 0) {
                unjudged.add(guard.name());
            }
        }
        findStopped(group, then, now);
    }

    private void findStopped(@Nullable String group, Digest then, Digest now) {
        for (Metric metric : now.catalog().all()) {
            String name = metric.name();
            if (hasStopped(metric, then, now) && !absent.containsKey(name) && shouldGoOn(metric, now)) {
                absent.put(group == null ? name : group + ": " + name, chanceOfSoFew(name, then, now));
            }
        }
    }

    /** An observation that has lost most of its samples has all but stopped, however good the rest look. */
    private static boolean hasStopped(Metric metric, Digest then, Digest now) {
        double expected = then.count(metric.name()) * now.playerMinutes() / then.playerMinutes();
        boolean observation = metric instanceof Metric.Histogram
                && metric.meaning().watched()
                && metric.meaning().sizeOf() == null;
        return expected > 0 && now.count(metric.name()) <= (observation ? FEWEST_SAMPLES * expected : 0);
    }

    /** Whether it is evidence, which ought not to stop, rather than a fault that the bench itself saw the end of. */
    private boolean shouldGoOn(Metric metric, Digest now) {
        boolean guarded =
                guards.stream().anyMatch(guard -> guard.metric().name().equals(metric.name()));
        if (metric instanceof Metric.Histogram) {
            String fault = metric.meaning().sizeOf();
            return (guarded || !metric.meaning().watched()) && (fault == null || now.count(fault) > 0);
        }
        return guarded && ownNetcode && !Metrics.countsTime(metric) && !metric.equals(Metrics.UNREACHED);
    }

    /** That so few of its bursts fell among these runs and not the baseline's. It is Chernoff's bound, exact for none. */
    private static double chanceOfSoFew(String metric, Digest then, Digest now) {
        Series seen = then.series(metric, Stat.COUNT).orElseThrow();
        double all = seen.sum() + now.count(metric);
        double fair = now.playerMinutes() / (then.playerMinutes() + now.playerMinutes());
        double got = now.count(metric) / all;
        double divergence =
                (got == 0 ? 0 : got * StrictMath.log(got / fair)) + (1 - got) * StrictMath.log((1 - got) / (1 - fair));
        return StrictMath.exp(-divergence * all / seen.burstSize());
    }

    boolean identical() {
        return before.total().repeats(after.total())
                && before.groups().keySet().equals(after.groups().keySet())
                && before.groups().keySet().stream()
                        .allMatch(group -> before.of(group).repeats(after.of(group)));
    }

    /** Whether nothing hints at a change for the worse, and every fault is known not to have risen by much. */
    boolean plainlyPasses() {
        return absent.isEmpty()
                && movements.stream()
                        .noneMatch(
                                move -> move.guard().forbids(move.difference().change())
                                        && move.passesMargin()
                                        && move.chance() < SUSPICIOUS)
                && totals().allMatch(move -> GatePower.of(move.guard(), stored.total())
                        .map(power -> move.difference().interval(0.996).high() < power.wantedRise())
                        .orElse(true));
    }

    private Stream<Movement> totals() {
        return movements.stream().filter(movement -> movement.group() == null);
    }

    /** The fault that is furthest from having the runs that it needs, among those that could have doubled unseen. */
    Optional<GatePower.Shortfall> shortfall() {
        int runs = Math.min(before.runs(), after.runs());
        return totals().flatMap(move -> GatePower.of(move.guard(), stored.total())
                        .filter(power -> move.difference().interval(0.9).high() >= power.requiredRise())
                        .flatMap(power -> power.shortfall(runs, chanceOfTotal))
                        .stream())
                .max(Comparator.comparingInt(GatePower.Shortfall::needed));
    }

    Assessment assess() {
        List<Assessment.Regression> regressions = new ArrayList<>();
        List<Movement> others = new ArrayList<>();
        for (Movement move : movements) {
            String group = move.group();
            if (!isClear(move)) {
                continue;
            }
            if (move.guard().forbids(move.difference().change())) {
                RegressionCause blame = new RegressionCause(before.of(group), after.of(group), group);
                regressions.add(
                        new Assessment.Regression(move, blame.of(move.guard().metric())));
            } else {
                others.add(move);
            }
        }
        List<String> missing = absent.keySet().stream()
                .filter(name -> absent.getOrDefault(name, 1.0) <= chanceOfTotal)
                .toList();
        List<Metric> worse = regressions.stream()
                .map(found -> found.movement().guard().metric())
                .toList();
        others.removeIf(
                move -> !missing.isEmpty() || Trend.isHollow(move.guard().metric(), worse));
        List<SettingChange> changes = SettingChange.between(stored.settings(), after.settings());
        boolean identical = identical();
        boolean changed = changes.stream().anyMatch(SettingChange::changesPlay) || (ownNetcode && !identical);
        return new Assessment(
                identical,
                regressions,
                others,
                totals().filter(this::isUnclearNewFault).toList(),
                missing,
                unjudged,
                changed && !unjudged.isEmpty(),
                guards.stream()
                        .map(guard -> guard.metric().name())
                        .filter(before.total().outdated()::contains)
                        .distinct()
                        .toList(),
                guards.stream().flatMap(guard -> sensitivity(guard).stream()).toList(),
                changes,
                stored.runs());
    }

    private boolean isClear(Movement move) {
        return move.passesMargin() && move.chance() <= (move.group() == null ? chanceOfTotal : chanceOfGroup);
    }

    private boolean isUnclearNewFault(Movement move) {
        return move.guard().metric().meaning().role() == Meaning.Role.FAULT
                && move.difference().before() == 0
                && move.difference().after() > 0
                && !isClear(move);
    }

    private Optional<Assessment.Sensitivity> sensitivity(GatedStatistic guard) {
        return guard.between(stored.total(), stored.total())
                .map(itself -> new Assessment.Sensitivity(
                        guard,
                        itself.before(),
                        Math.max(guard.margin() * itself.before(), itself.smallestRise(chanceOfTotal))));
    }
}

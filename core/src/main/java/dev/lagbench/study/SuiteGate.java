package dev.lagbench.study;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Holds scenarios against their baselines. One chance of a false alarm is shared out among all the statistics of the
 * suite (Bonferroni's rule), which holds however they depend on each other.
 */
public final class SuiteGate {
    public static final double CHANCE = 0.01;
    /** Groups share this much of the chance, so that however many there are, they cost the totals little power. */
    private static final double FOR_GROUPS = 0.2;

    /** A scenario's baseline, and its results now. */
    public record Entry(Baseline before, Baseline after, List<Guard> guards) {}

    private record Measured(Entry entry, List<Movement> movements, List<String> uncompared) {}

    private final double chanceOfTotal;
    private final double chanceOfGroup;

    /** A statistic that is zero on both sides cannot raise an alarm, so it needs no share. */
    private SuiteGate(List<Measured> suite) {
        List<Movement> live = suite.stream()
                .flatMap(measured -> measured.movements().stream())
                .filter(movement ->
                        movement.difference().before() + movement.difference().after() > 0)
                .toList();
        double groups = (double)
                live.stream().filter(movement -> movement.group() != null).count();
        chanceOfTotal = CHANCE * (groups > 0 ? 1 - FOR_GROUPS : 1) / Math.max(1, live.size() - groups);
        chanceOfGroup = CHANCE * FOR_GROUPS / Math.max(1, groups);
    }

    /** An assessment for each entry, in order. */
    public static List<Assessment> judge(List<Entry> entries) {
        List<Measured> suite = entries.stream().map(SuiteGate::measure).toList();
        return suite.stream().map(new SuiteGate(suite)::assess).toList();
    }

    private static Measured measure(Entry entry) {
        Measured measured = new Measured(entry, new ArrayList<>(), new ArrayList<>());
        measure(measured, null);
        for (String group : entry.after().groups().keySet()) {
            if (entry.before().groups().containsKey(group)) {
                measure(measured, group);
            } else {
                measured.uncompared().add("group " + group);
            }
        }
        return measured;
    }

    private static void measure(Measured into, @Nullable String group) {
        Digest before = digest(into.entry().before(), group);
        Digest after = digest(into.entry().after(), group);
        for (Guard guard : into.entry().guards()) {
            Optional<Difference> difference = guard.between(before, after);
            String metric = guard.metric().name();
            if (difference.isPresent()) {
                into.movements().add(new Movement(group, guard, difference.get()));
            } else if (group == null
                    && (before.value(metric, guard.stat()).isPresent()
                            || after.value(metric, guard.stat()).isPresent())) {
                into.uncompared().add(guard.name());
            }
        }
    }

    private static Digest digest(Baseline results, @Nullable String group) {
        return group == null
                ? results.total()
                : Objects.requireNonNull(results.groups().get(group));
    }

    private Assessment assess(Measured measured) {
        Entry entry = measured.entry();
        List<Assessment.Regression> regressions = new ArrayList<>();
        List<Movement> improvements = new ArrayList<>();
        List<Assessment.Sensitivity> sensitivity = new ArrayList<>();
        for (Movement movement : measured.movements()) {
            Difference difference = movement.difference();
            Guard guard = movement.guard();
            String group = movement.group();
            double chance = group == null ? chanceOfTotal : chanceOfGroup;
            if (group == null) {
                double rise = Math.max(guard.margin() * difference.before(), difference.smallestRise(chance));
                sensitivity.add(new Assessment.Sensitivity(guard, difference.before(), rise));
            }
            // Rounded, so that a rise of exactly the margin is not taken for more.
            if (Digits.round(Math.abs(difference.relative()), 9) <= guard.margin()
                    || difference.pValue() / 2 > chance) {
                continue;
            }
            if (difference.change() < 0) {
                improvements.add(movement);
            } else {
                Blame blame = new Blame(digest(entry.before(), group), digest(entry.after(), group), group);
                regressions.add(new Assessment.Regression(movement, blame.of(guard.metric())));
            }
        }
        return new Assessment(
                regressions,
                improvements,
                sensitivity,
                SettingChange.between(entry.before().settings(), entry.after().settings()),
                measured.uncompared());
    }
}

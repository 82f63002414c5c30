package dev.lagbench.study;

import dev.lagbench.measure.Metrics;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How much of the time the players that one line of {@code expect} is about could not play.
 *
 * @param share of their time together
 * @param worstShare that of the group which played least
 * @param worstGroup its name, where the line is about several groups
 */
record Standstill(double share, double worstShare, @Nullable String worstGroup) {
    static final Standstill NONE = new Standstill(0, 0, null);

    /** A scenario that expects much of these expects the game to stand still. */
    private static final Set<String> WAITS =
            Set.of(Metrics.HISTORY_FULL.name(), Metrics.FRAMES_STALLED.name(), Metrics.UNREACHED.name());

    /** Downtime that the scenario's own lines ask for, or allow, is left out. */
    static Standstill of(Expectation line, List<Judgement> asked, List<Report.Group> groups) {
        double down = 0;
        double time = 0;
        Standstill worst = NONE;
        for (Report.Group group : groups) {
            if (concerns(line, group)) {
                Statistics statistics = group.statistics();
                boolean allowed = asked.stream().anyMatch(each -> each.passed() && concerns(each.expectation(), group));
                double share = allowed ? 0 : shareOf(statistics);
                down += share * group.players();
                time += group.players();
                if (share > worst.worstShare) {
                    worst = new Standstill(0, share, line.group() == null && groups.size() > 1 ? group.name() : null);
                }
            }
        }
        return new Standstill(down / time, worst.worstShare, worst.worstGroup);
    }

    private static boolean concerns(Expectation line, Report.Group group) {
        return line.group() == null || line.group().equals(group.name());
    }

    private static double shareOf(Statistics statistics) {
        return (double) statistics.count(Metrics.DOWNTIME) / (double) Math.max(1, statistics.count(Metrics.PLAY_TIME));
    }

    /** Whether the line says how much standing still the scenario expects. */
    static boolean isAskedBy(Expectation line) {
        String name = line.metric().name();
        boolean part = name.startsWith(Metrics.DOWNTIME.name() + ".") || WAITS.contains(name);
        return name.equals(Metrics.DOWNTIME.name()) || (part && !line.isUpperBound());
    }

    boolean mostly() {
        return worstShare > 0.5;
    }

    String whyNothingHolds() {
        return "the game did not play: " + (worstGroup == null ? "players were" : "the group '" + worstGroup + "' was")
                + " cut off or frozen for " + percent(worstShare) + " of the time. If that is what you mean to test,"
                + " also expect 'downtime.rate > 50%'";
    }

    static String percent(double share) {
        return Digits.of(100 * share, 3).toPlainString() + "%";
    }
}

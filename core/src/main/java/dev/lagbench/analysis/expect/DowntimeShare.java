package dev.lagbench.analysis.expect;

import dev.lagbench.analysis.stats.Digits;
import dev.lagbench.analysis.stats.Statistics;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.results.DowntimeCause;
import dev.lagbench.results.Tally;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * How much of the time the players that one line of {@code expect} is about could not play.
 *
 * @param share of their time together
 * @param problem says who could not play for most of the time, or is empty if everyone played
 * @param waiver the line of {@code expect} that would allow that
 */
record DowntimeShare(double share, String problem, String waiver) {
    static final DowntimeShare NONE = new DowntimeShare(0, "", "");

    /** The timeline sets how long these last, so a scenario that expects any of one expects it all. */
    private static final List<Metric> SCRIPTED = List.of(
            DowntimeCause.FROZEN.counter(),
            DowntimeCause.DISCONNECTED.counter(),
            DowntimeCause.SERVER_FROZEN.counter());

    /** A scenario that expects these expects its netcode to wait. */
    private static final Set<String> WAITS = Set.of(
            Metrics.HISTORY_FULL.name(),
            Metrics.FRAMES_STALLED.name(),
            DowntimeCause.WAITING.counter().name());

    /** Downtime that the scenario's own lines ask for, or allow, is left out. */
    static DowntimeShare of(Expectation line, List<Judgement> asked, List<ScenarioReport.Group> groups) {
        double down = 0;
        double players = 0;
        String problem = "";
        String waiver = "";
        for (ScenarioReport.Group group : groups) {
            if (!concerns(line, group)) {
                continue;
            }
            Statistics statistics = group.statistics();
            long expected = expectedMillis(asked, group);
            double share = (double) (statistics.count(Metrics.DOWNTIME) - expected)
                    / (double) Math.max(1, statistics.count(Metrics.PLAY_TIME) - expected);
            down += share * group.players();
            players += group.players();
            String named = line.group() == null && groups.size() > 1 ? "the group '" + group.name() + "'" : "";
            if (share > 0.5) {
                problem = (named.isEmpty() ? "players were" : named + " was") + " cut off or frozen for "
                        + percent(share) + " of the time";
                waiver = "downtime.rate > 50%";
            } else if (problem.isEmpty() && expected == 0 && hasAPlayerDown(statistics)) {
                problem = "a player" + (named.isEmpty() ? "" : " of " + named)
                        + " was cut off or frozen for most of the time";
                waiver = "players_down > 0";
            }
        }
        return new DowntimeShare(down / players, problem, waiver);
    }

    private static boolean hasAPlayerDown(Statistics statistics) {
        return statistics.count(Metrics.PLAYERS_DOWN) > statistics.pooled().runs() / 2;
    }

    private static long expectedMillis(List<Judgement> asked, ScenarioReport.Group group) {
        Set<String> causes = new HashSet<>();
        for (Judgement each : asked) {
            if (each.passed() && concerns(each.expectation(), group)) {
                expectedBy(each.expectation(), group.statistics()).ifPresent(cause -> causes.add(cause.name()));
            }
        }
        Tally pooled = group.statistics().pooled();
        return causes.contains(Metrics.DOWNTIME.name())
                ? group.statistics().count(Metrics.DOWNTIME)
                : causes.stream().mapToLong(pooled::count).sum();
    }

    /** The downtime, or the part of it, that a line which holds shows to be meant. */
    private static Optional<Metric> expectedBy(Expectation line, Statistics statistics) {
        Metric metric = line.metric();
        if (line.isUpperBound() || !Metrics.countsTime(metric)) {
            return Optional.of(WAITS.contains(metric.name()) ? DowntimeCause.WAITING.counter() : Metrics.DOWNTIME);
        }
        // "Some downtime" does not ask for a dead link; a bound that is near what was measured does.
        double measured = statistics.value(metric, line.stat()).orElse(0);
        boolean meant = SCRIPTED.contains(metric) || WAITS.contains(metric.name()) || line.limit() >= measured / 2;
        return meant ? Optional.of(metric) : Optional.empty();
    }

    private static boolean concerns(Expectation line, ScenarioReport.Group group) {
        return line.group() == null || line.group().equals(group.name());
    }

    /** Whether the line says how much standing still the scenario expects. */
    static boolean isAskedBy(Expectation line) {
        String name = line.metric().name();
        boolean part = name.startsWith(Metrics.DOWNTIME.name() + ".")
                || WAITS.contains(name)
                || name.equals(Metrics.UNREACHED.name())
                || name.equals(Metrics.PLAYERS_DOWN.name());
        return name.equals(Metrics.DOWNTIME.name()) || (part && !line.isUpperBound());
    }

    boolean mostly() {
        return !problem.isEmpty();
    }

    String whyNothingHolds() {
        return "the game did not play: " + problem + ". If that is what you mean to test, also expect '" + waiver + "'";
    }

    static String percent(double share) {
        return Digits.of(100 * share, 3).toPlainString() + "%";
    }
}

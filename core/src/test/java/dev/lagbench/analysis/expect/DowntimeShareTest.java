package dev.lagbench.analysis.expect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.analysis.stats.Statistics;
import dev.lagbench.measure.Metrics;
import dev.lagbench.results.Batches;
import dev.lagbench.results.Catalog;
import dev.lagbench.results.DowntimeCause;
import dev.lagbench.results.Meter;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A game that stands still has few faults, and must not pass for that. */
class DowntimeShareTest {
    private static final Catalog CATALOG = new Catalog(List.of(
            Metrics.PLAY_TIME,
            Metrics.DOWNTIME,
            DowntimeCause.CUT_OFF.counter(),
            DowntimeCause.FROZEN.counter(),
            Metrics.PLAYERS_DOWN,
            Metrics.COMMANDS,
            Metrics.TIMEOUTS));

    /** Four runs of a minute. In each, every player has six timeouts, and loses so many seconds to each cause. */
    private static ScenarioReport.Group group(
            String name, int players, long cutOff, long frozen, int runsWithAPlayerDown) {
        Batches runs = IntStream.rangeClosed(1, 4)
                .mapToObj(run -> {
                    Meter meter = new Meter();
                    meter.of(Metrics.PLAY_TIME).add(60_000L * players);
                    meter.of(Metrics.DOWNTIME).add((cutOff + frozen) * 1000 * players);
                    meter.of(DowntimeCause.CUT_OFF.counter()).add(cutOff * 1000 * players);
                    meter.of(DowntimeCause.FROZEN.counter()).add(frozen * 1000 * players);
                    meter.of(Metrics.PLAYERS_DOWN).add(run <= runsWithAPlayerDown ? 1 : 0);
                    meter.of(Metrics.TIMEOUTS).add(6L * players);
                    return Batches.of(run, meter.toTally(CATALOG, 60_000L * players));
                })
                .reduce(Batches::plusRuns)
                .orElseThrow();
        return new ScenarioReport.Group(name, players, "", "", new Statistics(runs));
    }

    private static Expectation line(String text, @Nullable String group) {
        return Expectation.parse(text, group, CATALOG, 60);
    }

    /** The judgement of the first of some lines, which are parted by semicolons. */
    private static Judgement first(String lines, ScenarioReport.Group group) {
        List<Expectation> parsed =
                Stream.of(lines.split(";")).map(text -> line(text, null)).toList();
        return Judge.judge(parsed, group.statistics(), List.of(group)).get(0);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            timeouts < 99,                                30, 0,  0, true
            timeouts < 99,                                31, 0,  0, false
            players_down == 0,                            31, 0,  0, true
            timeouts > 1,                                 31, 0,  0, true
            downtime.rate < 60%,                          31, 0,  0, true
            timeouts < 99,                                10, 0,  2, true
            timeouts < 99,                                10, 0,  3, false
            timeouts < 99; players_down > 0,              10, 0,  3, true
            timeouts < 99; players_down < 9,              10, 0,  3, false
            # Six timeouts in 45 seconds of play are eight a minute.
            timeouts.per_minute < 8.1,                    15, 0,  0, true
            timeouts.per_minute < 7.9,                    15, 0,  0, false
            timeouts.per_run < 6.1,                       15, 0,  0, true
            # A line waives downtime if it holds, and asks for at least half as much as there was.
            timeouts < 99; downtime.rate > 50%,           48, 0,  0, true
            timeouts < 99; downtime.rate > 41%,           48, 0,  0, true
            timeouts < 99; downtime.rate > 39%,           48, 0,  0, false
            timeouts < 99; downtime.rate > 90%,           48, 0,  0, false
            timeouts < 99; downtime.rate < 90%,           48, 0,  0, true
            timeouts < 99; downtime.cut_off.rate < 90%,   48, 0,  0, false
            timeouts < 99; timeouts > 1,                  48, 0,  0, false
            # The freeze is expected, which leaves 20 seconds, of which half may be lost.
            timeouts < 99; downtime.frozen > 1s,          10, 40, 0, true
            timeouts < 99; downtime.frozen > 1s,          11, 40, 0, false
            """)
    void aLimitOnAFaultHoldsOnlyIfTheGamePlayed(
            String lines, int cutOff, int frozen, int runsWithAPlayerDown, boolean passed) {
        assertThat(first(lines, group("all", 1, cutOff, frozen, runsWithAPlayerDown))
                        .passed())
                .isEqualTo(passed);
    }

    @Test
    void theNoteTellsOfDowntimeUnlessTheLineFailsAnyway() {
        assertThat(first("timeouts < 99", group("all", 1, 45, 0, 0)).note())
                .contains("players were cut off or frozen for 75%");
        assertThat(first("timeouts < 9", group("all", 1, 45, 0, 0)).note()).isEmpty();
    }

    @Test
    void groupsCountByTheirPlayersAndOnlyWhereTheLineIsAboutThem() {
        List<ScenarioReport.Group> groups = List.of(group("few", 2, 45, 0, 0), group("many", 6, 15, 0, 0));
        DowntimeShare everyone = DowntimeShare.of(line("timeouts < 9", null), List.of(), groups);
        assertThat(everyone.share()).isEqualTo((2 * 0.75 + 6 * 0.25) / 8);
        assertThat(everyone.problem()).startsWith("the group 'few' was");
        assertThat(DowntimeShare.of(line("timeouts < 9", "many"), List.of(), groups))
                .isEqualTo(new DowntimeShare(0.25, "", ""));
    }
}

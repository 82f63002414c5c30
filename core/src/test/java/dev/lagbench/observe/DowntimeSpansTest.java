package dev.lagbench.observe;

import static dev.lagbench.observe.Observed.nanos;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.measure.Cause;
import dev.lagbench.measure.Metrics;
import dev.lagbench.results.DowntimeCause;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Times are in milliseconds, and play lasts a minute. */
class DowntimeSpansTest {
    private final Observed run = new Observed(60_000, Metrics.INPUTS_MADE);
    private final Downtime downtime = new Downtime(run.context, run.counters);
    private final List<Downtime.Span> told = new ArrayList<>();

    DowntimeSpansTest() {
        run.counters.listener = new IncidentListener() {
            @Override
            public void couldNotPlay(Downtime.Span span, long now) {
                told.add(span);
            }
        };
    }

    /** Plays to the end, with a message each way and an input every 10ms but where they are held back. */
    private void play(LongPredicate lostDown, LongPredicate lostUp, LongPredicate noInput) {
        for (long time = 0; time <= 60_000; time += 10) {
            long now = run.at(time);
            send(downtime.incoming, now, lostDown.test(time));
            send(downtime.outgoing, now, lostUp.test(time));
            if (!noInput.test(time)) {
                downtime.madeInput(now);
            }
        }
        downtime.finish();
    }

    private static void send(Silence way, long now, boolean lost) {
        way.sent(now);
        if (!lost) {
            way.arrived(now, now);
        }
    }

    private static LongPredicate between(long start, long end) {
        return time -> time > start && time < end;
    }

    private void assertOnly(DowntimeCause cause, long start, long end) {
        assertThat(told).containsExactly(new Downtime.Span(cause, nanos(start), nanos(end)));
        assertThat(run.count(cause.counter())).isEqualTo(end - start);
        assertThat(run.count(Metrics.DOWNTIME)).isEqualTo(end - start);
    }

    @ParameterizedTest
    @CsvSource({"true, 1000, 0", "true, 1010, 1010", "false, 1000, 0", "false, 1010, 1010"})
    void aGapCountsEitherWayOnceItIsLongerThanHalfTheRoundTrip(boolean down, long gap, long counted) {
        downtime.allowFor(nanos(2000));
        LongPredicate lost = between(5000, 5000 + gap);
        play(time -> down && lost.test(time), time -> !down && lost.test(time), time -> false);
        assertThat(run.count(Metrics.DOWNTIME)).isEqualTo(counted);
    }

    @ParameterizedTest
    @CsvSource({"true", "false"})
    void aWayThatIsStillCutAtTheEndCounts(boolean down) {
        play(time -> down && time > 57_000, time -> !down && time > 57_000, time -> false);
        assertOnly(DowntimeCause.CUT_OFF, 57_000, 60_000);
    }

    /** It may go on again, or still be silent at the end. */
    @ParameterizedTest
    @CsvSource({"5000, 20000", "45000, 60001"})
    void aClientThatSendsButMakesNoInputIsSilent(long start, long end) {
        play(time -> false, time -> false, between(start, end));
        assertOnly(DowntimeCause.SILENT, start, start + 15_000);
    }

    /** Each stands for a tick of 16.67ms, and the second of the first three comes 8ms late. */
    @Test
    void ticksThatWaitJoinIntoOneSpanUnlessHalfATickLiesBetween() {
        for (long time : new long[] {1000, 1024, 1024, 1066}) {
            run.clock.at(nanos(time), () -> downtime.waited(nanos(time)));
        }
        play(time -> false, time -> false, between(990, 1100));
        long tick = 16_666_667;
        assertThat(told)
                .containsExactly(
                        new Downtime.Span(DowntimeCause.WAITING, nanos(1000), nanos(1024) + 2 * tick),
                        new Downtime.Span(DowntimeCause.WAITING, nanos(1066), nanos(1066) + tick));
        assertThat(run.count(Metrics.DOWNTIME)).isEqualTo(24 + 50);
    }

    /** Spans are added up along the way, and an outage is known to be one only some time after it began. */
    @Test
    void anOutageThatBeginsAmongManySpansCountsInFull() {
        for (long time = 0; time < 60_000; time += 10) {
            run.clock.at(nanos(time), () -> downtime.set(DowntimeCause.FROZEN, true));
            run.clock.at(nanos(time + 1), () -> downtime.set(DowntimeCause.FROZEN, false));
        }
        play(time -> time % 1000 != 0, time -> false, time -> false);
        assertThat(run.count(DowntimeCause.FROZEN.counter())).isEqualTo(6000);
        assertThat(run.count(Metrics.DOWNTIME)).isEqualTo(60_000);
    }

    /** A client takes the round trip of 200ms and a second to find its place again. */
    @ParameterizedTest
    @CsvSource({"2200, 0, HISTORY_FULL", "2201, 0, RESYNC", "9000, 450, RESYNC", "9000, 451, BACKLOG"})
    void aClientIsOutOfStepForWhatHappenedLately(long since, long trip, Cause cause) {
        downtime.allowFor(nanos(200));
        downtime.waited(run.at(1000));
        assertThat(downtime.whyOutOfStep(nanos(since), nanos(trip))).isEqualTo(cause);
    }
}

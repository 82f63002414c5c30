package dev.lagbench.scenarios.recordings;

import dev.lagbench.link.trace.RecordedDelays;
import dev.lagbench.link.trace.TraceFile;
import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Nanos;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes a recording of the probes that a reader found. */
final class Probes {
    /** The longest round trip that a recording may have. */
    static final long LONGEST_TRIP = 10 * Nanos.MINUTE;

    static final long LONGEST_RECORDING = 3650 * Nanos.DAY;

    static final String UNTIMED =
            "The log has no times, so pings are taken as 1s apart. If they were not, every length here"
                    + " is wrong: give 'interval'. A replay needs it in any case.";

    private static final int GAP_IN_INTERVALS = 10;

    private Probes() {}

    /** Checks a round trip that was read from the last line. */
    static long checked(long nanos, RecordingLines lines) {
        if (nanos < 0 || nanos > LONGEST_TRIP) {
            throw lines.bad("a round trip cannot be over 10min; check the line and its unit");
        }
        return nanos;
    }

    /** Pings that were sent at the interval given, or else at the one that the log shows, if any. */
    static RecordedDelays ofPings(
            LongColumn roundTrips, long shownInterval, TraceFile.Hints hints, RecordingLines lines) {
        long interval = hints.intervalNanos() > 0 ? hints.intervalNanos() : shownInterval;
        if (interval <= 0) {
            interval = Nanos.SECOND;
            lines.note(UNTIMED);
        }
        return evenly(roundTrips, interval, false);
    }

    static RecordedDelays evenly(LongColumn roundTrips, long interval, boolean oneWay) {
        long[] trips = requireReply(roundTrips);
        requireLength((double) interval * trips.length);
        long[] times = new long[trips.length];
        Arrays.setAll(times, i -> i * interval);
        return new RecordedDelays(times, trips, null, interval * trips.length, oneWay);
    }

    /** Probes with times of their own, which count from any moment and are never negative. */
    static RecordedDelays timed(
            LongColumn sent, LongColumn roundTrips, long @Nullable [] upTrips, boolean oneWay, RecordingLines lines) {
        long[] trips = requireReply(roundTrips);
        long[] times = sent.toArray();
        long[] ups = upTrips;
        if (!inOrder(times)) {
            lines.note("The rows were not in order of time, and were sorted.");
            int[] order = IntStream.range(0, times.length)
                    .boxed()
                    .sorted(Comparator.comparingLong(sent::get))
                    .mapToInt(Integer::intValue)
                    .toArray();
            times = arranged(times, order);
            trips = arranged(trips, order);
            ups = ups == null ? null : arranged(ups, order);
        }
        long first = times[0];
        for (int i = 0; i < times.length; i++) {
            times[i] -= first;
        }
        requireLength((double) times[times.length - 1]);
        long length = times[times.length - 1] + usualStep(times, lines);
        spreadTies(times, length, lines);
        return new RecordedDelays(times, trips, ups, length, oneWay);
    }

    private static boolean inOrder(long[] times) {
        for (int i = 1; i < times.length; i++) {
            if (times[i] < times[i - 1]) {
                return false;
            }
        }
        return true;
    }

    private static long[] arranged(long[] values, int[] order) {
        return Arrays.stream(order).mapToLong(i -> values[i]).toArray();
    }

    private static long usualStep(long[] times, RecordingLines lines) {
        LongColumn steps = new LongColumn();
        long longest = 0;
        for (int i = 1; i < times.length; i++) {
            if (times[i] > times[i - 1]) {
                steps.add(times[i] - times[i - 1]);
                longest = Math.max(longest, times[i] - times[i - 1]);
            }
        }
        if (steps.size() == 0 && times.length > 1) {
            throw new BadValue("every sample has the same time; give the time between them as 'interval'");
        }
        long usual = steps.size() == 0 ? Nanos.SECOND : steps.median();
        if (longest > GAP_IN_INTERVALS * usual) {
            lines.note("The times have gaps, the longest of " + RoundedAmounts.time((double) longest)
                    + ". A gap is not a loss: the last sample holds through it.");
        }
        return usual;
    }

    /** A sample that shared its time with the next would never be replayed. */
    private static void spreadTies(long[] times, long length, RecordingLines lines) {
        int from = 0;
        while (from < times.length) {
            int to = from + 1;
            while (to < times.length && times[to] == times[from]) {
                to++;
            }
            if (to > from + 1) {
                lines.note("Samples that share a time are spread evenly up to the next.");
                long step = ((to < times.length ? times[to] : length) - times[from]) / (to - from);
                for (int i = from + 1; i < to; i++) {
                    times[i] = times[i - 1] + step;
                }
            }
            from = to;
        }
    }

    static void requireLength(double nanos) {
        if (nanos > LONGEST_RECORDING) {
            throw new BadValue("the recording would last over ten years; check its times and their unit");
        }
    }

    private static long[] requireReply(LongColumn roundTrips) {
        long[] trips = roundTrips.toArray();
        if (Arrays.stream(trips).noneMatch(trip -> trip >= 0)) {
            throw new BadValue("no replies (" + trips.length + " sent, 0 received), so no link can be made of it");
        }
        return trips;
    }
}

package dev.lagbench.scenarios.recordings;

import dev.lagbench.link.Pings;
import dev.lagbench.link.trace.RecordedDelays;
import dev.lagbench.settings.Nanos;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * The keys that lose packets as a recording did: independently, in bursts, or in outages beside independent loss.
 *
 * @param isClose whether pinging them gives outages like the recording's
 */
record LossFit(Map<String, Object> keys, boolean isClose) {
    private static final double SHARE_WITHIN = 0.10;
    private static final double LENGTH_WITHIN = 0.30;

    /** The Kolmogorov-Smirnov test's critical value at 1%. */
    private static final double CRITICAL_DISTANCE = 1.63;

    /** Fewer outages cannot show that their lengths are exponential. */
    private static final int FEWEST_BURSTS = 10;

    private static final int FEWEST_PINGS = 30_000;
    private static final int MOST_PINGS = 300_000;

    static LossFit of(RecordedDelays recording) {
        int outages = recording.losses().outages();
        if (outages == 0) {
            return new LossFit(independent(recording), true);
        }
        if (outages >= FEWEST_BURSTS) {
            Map<String, Object> bursts = bursts(recording);
            if (pinged(recording, bursts)
                    .filter(pinged -> isClose(pinged, recording) && hasSameLengths(pinged, recording))
                    .isPresent()) {
                return new LossFit(bursts, true);
            }
        }
        Map<String, Object> keys = outages(recording);
        return new LossFit(
                keys,
                pinged(recording, keys)
                        .filter(pinged -> isClose(pinged, recording))
                        .isPresent());
    }

    private static Map<String, Object> independent(RecordedDelays recording) {
        int lone = recording.losses().lone();
        double lost = (double) lone / (lone + recording.received());
        return lone == 0 ? Map.of() : Map.of("loss", RoundedAmounts.share(eachWay(recording, lost)));
    }

    /** Each direction loses on its own, so that together they lose this share. */
    private static double eachWay(RecordedDelays recording, double lost) {
        return recording.isOneWay() ? lost : 1 - Math.sqrt(1 - lost);
    }

    /**
     * Bursts too short to be seen still count. In a two-state Markov chain, a loss follows a reply with the chance
     * rate * (1 - exp(-interval / (burst * (1 - rate)))), which is solved here for the burst.
     */
    private static Map<String, Object> bursts(RecordedDelays recording) {
        double rate = eachWay(recording, lostNanos(recording) / (double) recording.lengthNanos());
        double onset = eachWay(recording, Math.min(1, (double) recording.lossRuns() / recording.received()));
        double burst = -interval(recording) / ((1 - rate) * StrictMath.log(Math.max(0, 1 - onset / rate)));
        Map<String, Object> loss = new LinkedHashMap<>();
        loss.put("rate", RoundedAmounts.share(rate));
        loss.put("burst", time(burst));
        return Map.of("loss", loss);
    }

    /** A range has the mean and the deviation of the recorded lengths, less what sampling adds to the deviation. */
    private static Map<String, Object> outages(RecordedDelays recording) {
        long[] seen = recording.outageLengths();
        // A ping is also lost if only its reply meets the outage, so it sees one that is longer by the way back.
        double back = recording.isOneWay() ? 0 : recording.roundTripNanos(0.5) / 2.0;
        double[] lengths = Arrays.stream(seen)
                .mapToDouble(length -> Math.max(length / 2.0, (double) length - back))
                .toArray();
        double mean = Math.min(Nanos.HOUR, Arrays.stream(lengths).average().orElseThrow());
        double variance = Arrays.stream(lengths)
                .map(length -> (length - mean) * (length - mean))
                .average()
                .orElseThrow();
        double interval = interval(recording);
        double spread = Math.min(0.9 * mean, Math.sqrt(3 * Math.max(0, variance - interval * interval / 4)));
        String length = spread < 0.05 * mean ? time(mean) : time(mean - spread) + ".." + time(mean + spread);
        // The period must stay above the length once both are rounded.
        double period = Math.max(
                1.05 * Math.max(Nanos.MILLI, mean) + Nanos.MILLI, (double) recording.lengthNanos() / seen.length);
        Map<String, Object> keys = new LinkedHashMap<>(independent(recording));
        keys.put("outage", length + " every " + RoundedAmounts.time(Math.min(period, 300.0 * Nanos.DAY)));
        return keys;
    }

    private static String time(double nanos) {
        return RoundedAmounts.time(Math.max(Nanos.MILLI, Math.min(Nanos.HOUR, nanos)));
    }

    /** Pings the keys as the recording was pinged. Empty if that shows no reply or no outage. */
    private static Optional<RecordedDelays> pinged(RecordedDelays recording, Map<String, Object> keys) {
        long interval = Math.max(1, (long) interval(recording));
        long wanted = Math.max(FEWEST_PINGS, Math.min(MOST_PINGS, 10 * (recording.lengthNanos() / interval)));
        int count = (int) Math.min(wanted, 3650 * Nanos.DAY / interval);
        Map<String, Object> link = new LinkedHashMap<>(recording.isOneWay() ? Map.of("up", keys) : keys);
        link.put("latency", NetworkFit.latency((double) recording.roundTripNanos(0.5)));
        long[] trips = Pings.inOrder(NetworkFit.read(link), count, interval, 4);
        if (Arrays.stream(trips).allMatch(trip -> trip < 0)) {
            return Optional.empty();
        }
        long[] times = LongStream.range(0, count).map(i -> i * interval).toArray();
        RecordedDelays pinged = new RecordedDelays(times, trips, null, count * interval, false);
        return pinged.losses().outages() > 0 ? Optional.of(pinged) : Optional.empty();
    }

    private static boolean isClose(RecordedDelays pinged, RecordedDelays recording) {
        double interval = interval(recording);
        return Math.abs(shareInOutages(pinged) - shareInOutages(recording)) <= SHARE_WITHIN
                && isNear(outageAt(pinged, 0.5), outageAt(recording, 0.5), interval)
                && isNear(outageAt(pinged, 0.9), outageAt(recording, 0.9), interval);
    }

    /** Short outages beside independent loss can be close to bursts, but their lengths are distributed otherwise. */
    private static boolean hasSameLengths(RecordedDelays pinged, RecordedDelays recording) {
        long[] simulated = pinged.outageLengths();
        long[] recorded = recording.outageLengths();
        long slack = (long) (interval(recording) / 2);
        double distance = LongStream.concat(Arrays.stream(simulated), Arrays.stream(recorded))
                .mapToDouble(
                        length -> Math.abs(shareUpTo(simulated, length + slack) - shareUpTo(recorded, length + slack)))
                .max()
                .orElseThrow();
        return distance <= CRITICAL_DISTANCE * Math.sqrt(1.0 / simulated.length + 1.0 / recorded.length);
    }

    private static double shareUpTo(long[] ordered, long value) {
        return (double) RecordedDelays.countUpTo(ordered, value) / ordered.length;
    }

    /** Sampling alone moves a length by one interval. */
    private static boolean isNear(long simulated, long recorded, double interval) {
        return Math.abs(simulated - recorded) <= Math.max(1.5 * interval, LENGTH_WITHIN * (double) recorded);
    }

    /** The least length such that this share of all the time in outages lies in ones that are no longer. */
    private static long outageAt(RecordedDelays recording, double share) {
        long[] lengths = recording.outageLengths();
        double left = share * (double) recording.losses().outageNanos();
        int at = 0;
        while (at < lengths.length - 1 && left > (double) lengths[at]) {
            left -= (double) lengths[at++];
        }
        return lengths[at];
    }

    private static double shareInOutages(RecordedDelays recording) {
        return (double) recording.losses().outageNanos() / lostNanos(recording);
    }

    private static double lostNanos(RecordedDelays recording) {
        return (double) recording.losses().outageNanos() + recording.losses().lone() * interval(recording);
    }

    /** Outside outages, during which some tools wait for each reply and so send less often. */
    private static double interval(RecordedDelays recording) {
        RecordedDelays.Losses losses = recording.losses();
        return (double) (recording.lengthNanos() - losses.outageNanos()) / (recording.sent() - losses.inOutages());
    }
}

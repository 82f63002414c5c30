package dev.lagbench.scenarios.recordings;

import dev.lagbench.link.Pings;
import dev.lagbench.link.config.Network;
import dev.lagbench.link.trace.RecordedDelays;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Origin;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Tree;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The plain network that is closest to a recording, with the round trips that pinging it gave.
 *
 * @param network the keys of a {@code network} block, as a user would write them
 * @param miss the larger of the two errors, each as a share of what is allowed
 * @param lossFits whether it also loses packets in the way that the recording did
 */
public record NetworkFit(Map<String, Object> network, long medianNanos, long p99Nanos, double miss, boolean lossFits) {
    private static final double MEDIAN_WITHIN = 0.10;
    private static final double P99_WITHIN = 0.25;

    /** A game's packets come this often, and so wait behind each other more than a ping's do. */
    private static final long PING_INTERVAL = Nanos.SECOND / 60;

    private static final int ROUNDS = 4;
    private static final int PINGS_TO_TRY = 8000;
    private static final int PINGS_TO_JUDGE = 30_000;
    /** Two normal trips put the 99th percentile of their sum this many of their deviations above its median. */
    private static final double NORMAL_REACH = 3.29;

    /** In latencies. Past this, more deviation only adds rare, absurd trips. */
    private static final double WIDEST_SD = 2;

    private static final long USUAL_MEMORY = 100 * Nanos.MILLI;

    /** Only samples closer than this show how long jitter remembers. */
    private static final long DENSE = 100 * Nanos.MILLI;

    public boolean isClose() {
        return delaysFit() && lossFits;
    }

    public boolean delaysFit() {
        return miss <= 1;
    }

    /** Tries each shape of jitter, from the lightest tail, and judges it on fresh draws, at a game's rate and at ping's. */
    public static NetworkFit of(RecordedDelays recording) {
        long memory = memory(recording);
        NetworkFit best = adjusted(recording, "normal", memory);
        for (String shape : List.of("lognormal", "pareto")) {
            NetworkFit next = adjusted(recording, shape, memory);
            best = next.miss < best.miss ? next : best;
        }
        NetworkFit often = pinged(recording, best.network, PINGS_TO_JUDGE, PING_INTERVAL, 2);
        NetworkFit seldom = pinged(recording, best.network, PINGS_TO_JUDGE, Nanos.SECOND, 3);
        NetworkFit judged = often.miss > seldom.miss ? often : seldom;
        Map<String, Object> network = new LinkedHashMap<>(best.network);
        LossFit loss = LossFit.of(recording);
        network.putAll(loss.keys());
        return new NetworkFit(network, judged.medianNanos, judged.p99Nanos, judged.miss, loss.isClose());
    }

    private static NetworkFit adjusted(RecordedDelays recording, String shape, long memory) {
        double median = (double) recording.roundTripNanos(0.5);
        double reach = (double) recording.roundTripNanos(0.99) - median;
        double latency = median;
        double sd = reach / NORMAL_REACH;
        NetworkFit fit = pinged(recording, keys(latency, sd, shape, memory), PINGS_TO_TRY, PING_INTERVAL, 1);
        NetworkFit best = fit;
        for (int round = 1; round < ROUNDS; round++) {
            latency = Math.max(latency / 2, latency + median - (double) fit.medianNanos);
            sd *= Math.min(3, reach / (double) Math.max(1, fit.p99Nanos - fit.medianNanos));
            fit = pinged(recording, keys(latency, sd, shape, memory), PINGS_TO_TRY, PING_INTERVAL, 1);
            best = fit.miss < best.miss ? fit : best;
        }
        return best;
    }

    private static Map<String, Object> keys(double latency, double sd, String shape, long memory) {
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put("latency", latency(latency));
        if (sd >= 1000 && latency >= 1000) {
            Map<String, Object> jitter = new LinkedHashMap<>();
            jitter.put("sd", RoundedAmounts.time(Math.min(Math.min(sd, WIDEST_SD * latency), Nanos.MINUTE)));
            jitter.put("shape", shape);
            if (memory != USUAL_MEMORY) {
                jitter.put("memory", RoundedAmounts.time((double) memory));
            }
            keys.put("jitter", jitter);
        }
        return keys;
    }

    /** Only close samples show it. It is capped so that the pings which judge the fit span many memories. */
    private static long memory(RecordedDelays recording) {
        long interval = recording.lengthNanos() / recording.sent();
        if (interval >= DENSE || recording.received() < 100) {
            return USUAL_MEMORY;
        }
        double likeness = Math.min(0.999, recording.likeness());
        return likeness < 0.1 ? 0 : (long) Math.min(Nanos.SECOND / 4.0, -interval / StrictMath.log(likeness));
    }

    static String latency(double nanos) {
        return RoundedAmounts.time(Math.min(nanos, 2 * Nanos.MINUTE));
    }

    static Network read(Map<String, Object> keys) {
        return Network.TYPE.read(tree(keys), new Reading(1));
    }

    private static NetworkFit pinged(
            RecordedDelays recording, Map<String, Object> keys, int pings, long interval, long seed) {
        long[] trips = Pings.roundTrips(read(keys), pings, interval, seed);
        long median = RecordedDelays.quantile(trips, 0.5);
        long p99 = RecordedDelays.quantile(trips, 0.99);
        double miss = Math.max(
                error(median, recording.roundTripNanos(0.5)) / MEDIAN_WITHIN,
                error(p99, recording.roundTripNanos(0.99)) / P99_WITHIN);
        return new NetworkFit(keys, median, p99, miss, false);
    }

    private static double error(long simulated, long recorded) {
        return Math.abs(simulated - recorded) / (double) Math.max(1, recorded);
    }

    private static Tree tree(Object value) {
        if (value instanceof Map<?, ?> keys) {
            List<Tree.Entry> entries = new ArrayList<>();
            keys.forEach((key, item) -> entries.add(new Tree.Entry(String.valueOf(key), Origin.DEFAULT, tree(item))));
            return new Tree.Keys(entries, Origin.DEFAULT);
        }
        return new Tree.Text(value.toString(), Origin.DEFAULT);
    }
}

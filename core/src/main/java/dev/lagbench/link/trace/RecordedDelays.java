package dev.lagbench.link.trace;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Round trips and losses over time, laid out as what each direction does to a packet. */
public final class RecordedDelays implements Recording {
    /** In place of a round trip: lost, in a direction that the recording does not tell. */
    public static final long LOST = -1;
    /** In place of a round trip: lost on the way to the server. */
    public static final long LOST_UP = -2;
    /** In place of a round trip: lost on the way back. */
    public static final long LOST_DOWN = -3;

    /**
     * One direction. Each trip holds from its time until the next; a trip of {@link #LOST} is an outage.
     *
     * @param loss the share of packets that are lost independently, outside outages
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to box.
    public record Way(long[] from, long[] trips, double loss) {}

    /**
     * How the lost samples are replayed.
     *
     * @param lone those that become independent loss
     * @param inOutages the rest
     */
    public record Losses(int lone, int inOutages, int outages, long outageNanos) {}

    private final long[] times;
    private final long[] roundTrips;
    private final long[] sorted;
    private final long length;
    private final boolean oneWay;
    private final BitSet inOutage;
    private final long[] outageLengths;
    private final Losses losses;
    private final Way up;
    private final Way down;
    private final EpisodeFinder episodes;

    /**
     * Takes over the arrays, which are in nanoseconds.
     *
     * @param times when each probe was sent, in order and from zero
     * @param roundTrips at least one of which is not lost
     * @param upTrips the part of each round trip that led to the server, or null for half
     * @param oneWay whether the probes went one way, so that each direction has all of their loss
     */
    public RecordedDelays(long[] times, long[] roundTrips, long @Nullable [] upTrips, long length, boolean oneWay) {
        this.times = times;
        this.roundTrips = roundTrips;
        this.length = length;
        this.oneWay = oneWay;
        sorted = sortedReplies(roundTrips);
        inOutage = OutageFinder.find(roundTrips, sorted.length);
        outageLengths = measureOutages();
        int inOutages = inOutage.cardinality();
        losses = new Losses(
                times.length - sorted.length - inOutages,
                inOutages,
                outageLengths.length,
                Arrays.stream(outageLengths).sum());
        long[] ups = new long[times.length];
        long[] downs = new long[times.length];
        long[] turns = new long[times.length];
        split(upTrips, ups, downs, turns);
        double kept = 1 - (double) losses.lone() / (times.length - losses.inOutages());
        double upShare = loneShareUp();
        up = new Way(times, ups, 1 - StrictMath.pow(kept, oneWay ? 1 : upShare));
        down = new Way(turns, downs, 1 - StrictMath.pow(kept, oneWay ? 1 : 1 - upShare));
        episodes = new EpisodeFinder(roundTripNanos(0.5));
        for (int i = 0; i < times.length; i++) {
            if (roundTrips[i] >= 0 || inOutage.get(i)) {
                episodes.add(times[i], end(i), roundTrips[i]);
            }
        }
        episodes.close();
    }

    private static long[] sortedReplies(long[] roundTrips) {
        long[] all = roundTrips.clone();
        Arrays.sort(all);
        int lost = countUpTo(all, LOST);
        return lost == 0 ? all : Arrays.copyOfRange(all, lost, all.length);
    }

    private long end(int sample) {
        return sample + 1 < times.length ? times[sample + 1] : length;
    }

    private boolean isLost(int sample) {
        return sample >= 0 && sample < times.length && roundTrips[sample] < 0;
    }

    private long[] measureOutages() {
        return inOutage.stream()
                .filter(i -> !isLost(i - 1))
                .mapToLong(i -> end(inOutage.nextClearBit(i) - 1) - times[i])
                .sorted()
                .toArray();
    }

    private double loneShareUp() {
        double lostUp = 0;
        for (int i = 0; i < times.length; i++) {
            if (isLost(i) && !inOutage.get(i) && roundTrips[i] != LOST_DOWN) {
                lostUp += roundTrips[i] == LOST_UP ? 1 : 0.5;
            }
        }
        return losses.lone() == 0 ? 0.5 : lostUp / losses.lone();
    }

    /**
     * A sample holds on the way down from when its probe reached the server. So a reply meets the sample that its
     * request met, and an outage takes no more round trips than it did.
     */
    private void split(long @Nullable [] upTrips, long[] ups, long[] downs, long[] turns) {
        long there = roundTripNanos(0.5) / 2;
        long back = there;
        long turn = 0;
        for (int i = 0; i < times.length; i++) {
            if (roundTrips[i] >= 0) {
                there = upTrips == null ? roundTrips[i] / 2 : upTrips[i];
                back = roundTrips[i] - there;
            }
            ups[i] = inOutage.get(i) && roundTrips[i] != LOST_DOWN ? LOST : there;
            downs[i] = inOutage.get(i) && roundTrips[i] != LOST_UP ? LOST : back;
            turn = Math.max(turn, times[i] + there);
            turns[i] = turn;
        }
    }

    /** How many of some ordered values are at most this one. */
    public static int countUpTo(long[] ordered, long value) {
        int low = 0;
        int high = ordered.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (ordered[middle] <= value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The least of some ordered values that this share of them do not exceed. */
    public static long quantile(long[] ordered, double share) {
        return ordered[Math.max(0, (int) Math.ceil(share * ordered.length) - 1)];
    }

    public Way up() {
        return up;
    }

    public Way down() {
        return down;
    }

    @Override
    public long lengthNanos() {
        return length;
    }

    @Override
    public List<Episode> episodes() {
        return episodes.worst();
    }

    @Override
    public long worstAtNanos() {
        return episodes.worstAt();
    }

    public int sent() {
        return times.length;
    }

    public int received() {
        return sorted.length;
    }

    public boolean isOneWay() {
        return oneWay;
    }

    public Losses losses() {
        return losses;
    }

    /** How long each outage lasted, shortest first. */
    public long[] outageLengths() {
        return outageLengths.clone();
    }

    /** How many runs of lost samples there are, of any length. */
    public long lossRuns() {
        return IntStream.range(0, times.length)
                .filter(i -> isLost(i) && !isLost(i - 1))
                .count();
    }

    /** A quantile of the round trips that came back. */
    public long roundTripNanos(double share) {
        return quantile(sorted, share);
    }

    public double meanNanos() {
        double sum = 0;
        for (long roundTrip : sorted) {
            sum += (double) roundTrip;
        }
        return sum / sorted.length;
    }

    /** The correlation of each round trip with the next. */
    public double likeness() {
        double mean = meanNanos();
        double together = 0;
        double alone = 0;
        for (int i = 1; i < times.length; i++) {
            if (roundTrips[i - 1] >= 0 && roundTrips[i] >= 0) {
                double off = (double) roundTrips[i] - mean;
                together += off * ((double) roundTrips[i - 1] - mean);
                alone += off * off;
            }
        }
        return alone == 0 ? 0 : together / alone;
    }
}

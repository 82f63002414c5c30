package dev.lagbench.netcode.tick;

import java.util.Arrays;

/**
 * Works out which tick the client should be on, from the server's reports alone. A report says where on the server's
 * timeline a packet lands, for a time on the client's clock. That does not depend on the tick that the client was on,
 * so steering never disturbs the estimate.
 */
final class LeadEstimate {
    private static final double WINDOW_SECONDS = 2;
    private static final int FEWEST_REPORTS = 5;
    private static final int UPDATES_PER_WINDOW = 8;
    /** A report is an outlier this many median deviations from the median: about four standard deviations. */
    private static final double OUTLIER_DEVIATIONS = 6;

    private static final double LEAST_OUTLIER_TICKS = 2;

    private final TickSettings settings;
    // A count of reports and not a span of time, so that the burst after a long stall is still one among many.
    private final int[] arrivals;
    private final double[] offsets;
    private final double[] variances;
    private final double[] roundTrips;
    private final double[] scratch;
    private long reports;
    private long echoes;
    private double aim = Double.NaN;

    LeadEstimate(TickSettings settings) {
        this.settings = settings;
        double rate =
                Math.min(settings.common().snapshotRate(), settings.common().tickRate());
        int length = Math.max(FEWEST_REPORTS, (int) (WINDOW_SECONDS * rate));
        arrivals = new int[length];
        offsets = new double[length];
        variances = new double[length];
        roundTrips = new double[length / 2 + 1];
        scratch = new double[length];
    }

    boolean known() {
        return !Double.isNaN(aim);
    }

    /** The tick to be on at this time on the client's clock. */
    double tickAt(long clientNanos) {
        return (double) clientNanos * settings.ticksPerNano() + aim;
    }

    void roundTrip(long nanos) {
        roundTrips[(int) (echoes++ % roundTrips.length)] = (double) nanos * settings.ticksPerNano();
    }

    void add(TickSnapshot snapshot) {
        if (snapshot.arrivals() == 0) {
            return;
        }
        int slot = (int) (reports++ % offsets.length);
        arrivals[slot] = snapshot.arrivals();
        offsets[slot] = snapshot.offset();
        variances[slot] = snapshot.variance();
        if (!known() || slot % Math.max(1, offsets.length / UPDATES_PER_WINDOW) == 0) {
            update((int) Math.min(reports, offsets.length));
        }
    }

    private void update(int size) {
        System.arraycopy(offsets, 0, scratch, 0, size);
        double median = medianOfScratch(size);
        for (int i = 0; i < size; i++) {
            scratch[i] = Math.abs(offsets[i] - median);
        }
        double limit = Math.max(LEAST_OUTLIER_TICKS, OUTLIER_DEVIATIONS * medianOfScratch(size));
        double count = 0;
        double sum = 0;
        double squares = 0;
        for (int i = 0; i < size; i++) {
            double off = offsets[i] - median;
            if (Math.abs(off) <= limit) {
                count += arrivals[i];
                sum += arrivals[i] * off;
                squares += arrivals[i] * (off * off + variances[i]);
            }
        }
        double mean = sum / count;
        double sd = Math.sqrt(Math.max(0, squares / count - mean * mean));
        if (settings.fixedLead() < 0) {
            aim = median + mean + settings.margin() + settings.jitterFactor() * sd;
        } else if (echoes > 0) {
            // No end can tell the two directions apart, so the trip up is taken as half the round trip.
            int samples = (int) Math.min(echoes, roundTrips.length);
            System.arraycopy(roundTrips, 0, scratch, 0, samples);
            aim = median + mean - medianOfScratch(samples) / 2 + settings.fixedLead();
        }
    }

    private double medianOfScratch(int size) {
        Arrays.sort(scratch, 0, size);
        return scratch[(size - 1) / 2];
    }
}

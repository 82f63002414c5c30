package dev.lagbench.netcode.tick;

import dev.lagbench.netcode.parts.SortedWindow;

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
    private final SortedWindow offsets;
    private final double[] variances;
    private final SortedWindow roundTrips;
    private final int reportsPerUpdate;
    private double aim = Double.NaN;

    LeadEstimate(TickSettings settings) {
        this.settings = settings;
        double rate =
                Math.min(settings.common().snapshotRate(), settings.common().tickRate());
        int length = Math.max(FEWEST_REPORTS, (int) (WINDOW_SECONDS * rate));
        arrivals = new int[length];
        offsets = new SortedWindow(length);
        variances = new double[length];
        roundTrips = new SortedWindow(length / 2 + 1);
        reportsPerUpdate = Math.max(1, length / UPDATES_PER_WINDOW);
    }

    boolean known() {
        return !Double.isNaN(aim);
    }

    /** The tick to be on at this time on the client's clock. */
    double tickAt(long clientNanos) {
        return (double) clientNanos * settings.ticksPerNano() + aim;
    }

    void roundTrip(long nanos) {
        if (settings.fixedLead() >= 0) {
            roundTrips.add((double) nanos * settings.ticksPerNano());
        }
    }

    void add(TickSnapshot snapshot) {
        if (snapshot.arrivals() == 0) {
            return;
        }
        int slot = offsets.add(snapshot.offset());
        arrivals[slot] = snapshot.arrivals();
        variances[slot] = snapshot.variance();
        if (!known() || slot % reportsPerUpdate == 0) {
            update();
        }
    }

    private void update() {
        double median = offsets.median();
        double limit = Math.max(LEAST_OUTLIER_TICKS, OUTLIER_DEVIATIONS * offsets.medianDeviation());
        double count = 0;
        double sum = 0;
        double squares = 0;
        for (int i = 0; i < offsets.size(); i++) {
            double off = offsets.get(i) - median;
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
        } else if (roundTrips.size() > 0) {
            // No end can tell the two directions apart, so the trip up is taken as half the round trip.
            aim = median + mean - roundTrips.median() / 2 + settings.fixedLead();
        }
    }
}

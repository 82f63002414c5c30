package dev.lagbench.link.tcp;

import dev.lagbench.settings.Nanos;

/** How many segments may be in flight, whatever their size, as on Linux: slow start, then CUBIC (RFC 9438). */
final class CongestionWindow {
    private static final double INITIAL = 10;
    private static final double LEAST_THRESHOLD = 2;
    private static final double KEPT_AFTER_LOSS = 0.7;
    private static final double CUBIC_SCALE = 0.4;
    private static final double RENO_GAIN = 3 * (1 - KEPT_AFTER_LOSS) / (1 + KEPT_AFTER_LOSS);
    private static final double MOST_GROWTH = 1.5;

    private double size = INITIAL;
    private double threshold = Double.POSITIVE_INFINITY;
    private double sizeAtLoss;
    private double thresholdAtLoss;
    private double renoSize;
    /** Until the curve is back at {@link #sizeAtLoss}. Only time in which the window is full counts. */
    private double secondsToPlateau;

    boolean admits(int inFlight) {
        return inFlight + 1 <= size;
    }

    /** A window grows only while it is in use, or a thin stream would earn one that it has never tried. */
    void acknowledged(int segments, int wereInFlight, boolean wasFull, long roundTripNanos) {
        if (size < threshold) {
            if (wasFull || size < 2 * wereInFlight) {
                size = Math.min(threshold, size + segments);
            }
        } else if (wasFull) {
            double rounds = Math.min(1, segments / size);
            double roundSeconds = (double) roundTripNanos / Nanos.SECOND;
            secondsToPlateau -= rounds * roundSeconds;
            double past = roundSeconds - secondsToPlateau;
            double target = Math.min(MOST_GROWTH * size, sizeAtLoss + CUBIC_SCALE * past * past * past);
            renoSize += rounds * (renoSize < sizeAtLoss ? RENO_GAIN : 1);
            size = Math.max(renoSize, size + rounds * Math.max(0, target - size));
        }
    }

    void reduce() {
        sizeAtLoss = size;
        thresholdAtLoss = threshold;
        threshold = Math.max(LEAST_THRESHOLD, size * KEPT_AFTER_LOSS);
        size = threshold;
        renoSize = threshold;
        secondsToPlateau = StrictMath.cbrt((sizeAtLoss - threshold) / CUBIC_SCALE);
    }

    void collapse() {
        size = 1;
    }

    /** Takes back the last reduction, which was for nothing. */
    void restore() {
        size = Math.max(size, sizeAtLoss);
        threshold = Math.max(threshold, thresholdAtLoss);
        renoSize = size;
        secondsToPlateau = 0;
    }
}

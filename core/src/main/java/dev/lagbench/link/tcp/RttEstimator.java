package dev.lagbench.link.tcp;

import dev.lagbench.settings.Nanos;

/** A TCP sender's estimate of the round trip, and the timeouts that follow from it: RFC 6298, with Linux's bounds. */
final class RttEstimator {
    private static final long LEAST_MARGIN = 200 * Nanos.MILLI;
    private static final long LEAST_PROBE_MARGIN = 2 * Nanos.MILLI;
    private static final long LONGEST_TIMEOUT = 2 * Nanos.MINUTE;

    private final long longestTimeout;
    private long smoothed;
    private long variation;
    private long least = Nanos.NEVER;
    private long timeout;
    private boolean measured;

    /** The round trip as set stands in for the handshake's, until the first sample. */
    RttEstimator(long handshakeNanos) {
        smoothed = handshakeNanos;
        timeout = Math.max(Nanos.SECOND, 3 * handshakeNanos);
        // A link that is slower than the longest timeout would otherwise never give a sample.
        longestTimeout = Math.max(LONGEST_TIMEOUT, timeout);
    }

    void sample(long nanos) {
        if (measured) {
            variation += (Math.abs(nanos - smoothed) - variation) / 4;
            smoothed += (nanos - smoothed) / 8;
        } else {
            measured = true;
            smoothed = nanos;
            variation = nanos / 2;
        }
        least = Math.min(least, nanos);
        timeout = Math.min(longestTimeout, smoothed + Math.max(LEAST_MARGIN, 4 * variation));
    }

    /** Doubles the timeout until the next sample. */
    void backOff() {
        timeout = Math.min(longestTimeout, 2 * timeout);
    }

    long timeout() {
        return timeout;
    }

    /** A lone segment's ack may be delayed, so its probe waits longer. */
    long probeTimeout(boolean lone) {
        return 2 * smoothed + (lone ? LEAST_MARGIN : LEAST_PROBE_MARGIN);
    }

    long smoothed() {
        return smoothed;
    }

    long least() {
        return Math.min(least, smoothed);
    }
}

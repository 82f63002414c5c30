package dev.lagbench.link.tcp;

/** How long RACK lets a segment be overtaken before it counts as lost: RFC 8985 section 6.2, as Linux has it. */
final class ReorderingWindow {
    private static final int RECEIVED_TO_PROVE_LOSS = 3;
    private static final int RECOVERIES_TO_RESET = 16;
    private static final int MOST_QUARTERS = 255;

    private boolean reorderingSeen;
    private boolean tooShort;
    private int quarters = 1;
    private int recoveriesLeft;
    private long widenedAtSerial;

    void sawReordering() {
        reorderingSeen = true;
    }

    /** Without reordering, a needless retransmission has another cause, such as a lost ack. */
    void sawNeedlessRetransmission() {
        tooShort |= reorderingSeen;
    }

    /** Widens at most once in a round trip, since what was sent before the last widening says nothing of it. */
    void acknowledged(long newestArrived, long newestSent) {
        if (tooShort && newestArrived > widenedAtSerial) {
            quarters = Math.min(MOST_QUARTERS, quarters + 1);
            recoveriesLeft = RECOVERIES_TO_RESET;
            widenedAtSerial = newestSent;
        }
        tooShort = false;
    }

    void recovered() {
        if (recoveriesLeft > 0 && --recoveriesLeft == 0) {
            quarters = 1;
        }
    }

    long nanos(RttEstimator roundTrip, boolean recovering, int receivedBeyondGap) {
        if (!reorderingSeen && (recovering || receivedBeyondGap >= RECEIVED_TO_PROVE_LOSS)) {
            return 0;
        }
        return Math.min(roundTrip.least() / 4 * quarters, roundTrip.smoothed());
    }
}

package dev.lagbench.link.trace;

/**
 * Passes packets as Mahimahi does: those that wait share the bytes of a moment, one may span several moments, and bytes
 * that nothing waits for are gone.
 */
public final class CapacityPlayback {
    private final RecordedCapacity recording;
    private final long offset;
    private long moment;
    private long momentAt = Long.MIN_VALUE;
    private long bytesLeft;

    public CapacityPlayback(RecordedCapacity recording, long offset) {
        this.recording = recording;
        this.offset = offset;
    }

    /** When a packet is through whose turn comes at this time. Times must not fall from call to call. */
    public long finish(long start, int bytes) {
        if (momentAt < start) {
            moment = recording.firstFrom(start + offset);
            bytesLeft = RecordedCapacity.BYTES_EACH;
        }
        bytesLeft -= bytes;
        while (bytesLeft < 0) {
            moment++;
            bytesLeft += RecordedCapacity.BYTES_EACH;
        }
        momentAt = recording.timeOf(moment) - offset;
        return momentAt;
    }
}

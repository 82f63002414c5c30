package dev.lagbench.link.config;

import dev.lagbench.link.trace.RecordedDelays;
import dev.lagbench.link.trace.Recording;
import dev.lagbench.link.trace.TraceFile;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Values;
import org.jspecify.annotations.Nullable;

/**
 * What a recording supplies to one direction: each part that no written key has taken over.
 *
 * @param start as {@link TraceKeys#START} has it
 */
public record TraceSettings(
        String name,
        Recording recording,
        Direction direction,
        double start,
        boolean delay,
        boolean loss,
        boolean capacity) {
    /** Time for the netcode to reach its usual state before the worst stretch. */
    private static final long LEAD_IN = 2 * Nanos.SECOND;

    /** Null where there is no trace, or it supplies nothing. */
    static @Nullable TraceSettings of(Values network, Direction direction) {
        TraceFile file = TraceKeys.file(network).orElse(null);
        if (file == null) {
            return null;
        }
        Values keys = network.get(NetworkKeys.TRACE);
        TraceSettings trace = new TraceSettings(
                file.name(),
                file.read(TraceKeys.hints(keys)),
                direction,
                keys.get(TraceKeys.START),
                !file.isCapacity() && suppliesDelay(network),
                !file.isCapacity() && LossKeys.isRecorded(network.get(NetworkKeys.LOSS)),
                file.isCapacity() && network.get(NetworkKeys.BANDWIDTH) == TraceKeys.RECORDED);
        return trace.delay || trace.loss || trace.capacity ? trace : null;
    }

    static boolean suppliesDelay(Values network) {
        return network.get(NetworkKeys.LATENCY) == TraceKeys.RECORDED;
    }

    /** Whether both play one recording from one start. */
    public boolean continues(@Nullable TraceSettings other) {
        return other != null && recording.equals(other.recording) && start == other.start;
    }

    /** Half the median round trip: the delay before zero and on the cleared link. */
    public long usualDelayNanos() {
        return delay && recording instanceof RecordedDelays delays ? delays.roundTripNanos(0.5) / 2 : 0;
    }

    double independentLoss() {
        return loss && recording instanceof RecordedDelays delays
                ? wayOf(delays).loss()
                : 0;
    }

    /** The time in the recording that falls on zero, for a player whose place is this share of its length. */
    public long offsetNanos(double place) {
        long length = recording.lengthNanos();
        if (start == TraceKeys.WORST) {
            return Math.floorMod(recording.worstAtNanos() - Math.min(LEAD_IN, length / 2), length);
        }
        return (long) (start == TraceKeys.RANDOM ? place * (double) length : start);
    }

    /** Whether each player starts at a place of their own. */
    public boolean startsAtRandom() {
        return start == TraceKeys.RANDOM;
    }

    /** This direction's part of a recording of delays. */
    public RecordedDelays.Way wayOf(RecordedDelays delays) {
        return direction == Direction.UP ? delays.up() : delays.down();
    }

    @Override
    public String toString() {
        String part = delay == loss ? "" : delay ? "delays of " : "losses of ";
        return part + "trace " + name;
    }
}

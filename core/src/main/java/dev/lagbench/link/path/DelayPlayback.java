package dev.lagbench.link.path;

import dev.lagbench.link.config.TraceSettings;
import dev.lagbench.link.trace.RecordedDelays;
import org.jspecify.annotations.Nullable;

/** Plays one direction of a recording of delays. Times must not fall from call to call. */
final class DelayPlayback {
    private final long[] from;
    private final long[] trips;
    private final long length;
    private final long offset;
    private final long usual;
    private final boolean delays;
    private final boolean loses;

    private long holdsUntil = Long.MIN_VALUE;
    private long extra;
    private @Nullable FaultWindow outage;

    DelayPlayback(TraceSettings trace, RecordedDelays recording, long offset) {
        from = trace.wayOf(recording).from();
        trips = trace.wayOf(recording).trips();
        length = recording.lengthNanos();
        this.offset = offset;
        usual = trace.usualDelayNanos();
        delays = trace.delay();
        loses = trace.loss();
    }

    /** The outage that loses a packet sent now, if any. */
    @Nullable
    FaultWindow outageAt(long now) {
        if (now >= holdsUntil) {
            seek(now);
        }
        return outage;
    }

    /** How much longer than usual that packet's trip is. It may be negative. */
    long extraNanos() {
        return extra;
    }

    private void seek(long now) {
        long position = from[0] + Math.floorMod(now + offset - from[0], length);
        int first = RecordedDelays.countUpTo(from, position) - 1;
        int next = first + 1;
        boolean lost = trips[first] < 0;
        while (lost && first > 0 && trips[first - 1] < 0) {
            first--;
        }
        while (lost && next < trips.length && trips[next] < 0) {
            next++;
        }
        long loopEnd = from[0] + length;
        holdsUntil = now + (next < from.length ? Math.min(from[next], loopEnd) : loopEnd) - position;
        outage = lost && loses
                ? new FaultWindow(FaultWindow.Kind.OUTAGE, now + from[first] - position, holdsUntil)
                : null;
        extra = delays && !lost ? trips[first] - usual : 0;
    }
}

package dev.lagbench.link;

import dev.lagbench.chance.Chance;
import dev.lagbench.settings.Amount;
import dev.lagbench.time.Nanos;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes a packet through the {@link Obstacles} of one direction, before its trip: bursts, then the bottleneck. */
final class Entrance {
    private final Chance chance;
    private final Map<BurstPattern, Bursts> knownBursts = new HashMap<>();
    private final @Nullable Trace own;
    private final double place;
    private @Nullable Trace trace;
    private long offset;
    private @Nullable DelayPlayback delays;
    private @Nullable Capacity recorded;
    private final Bottleneck bottleneck = new Bottleneck();

    private Obstacles obstacles = Obstacles.NONE;
    private @Nullable Bursts bursts;
    private @Nullable Capacity capacity;
    private Loss lostTo = Loss.BURST;
    private @Nullable Spell burst;

    Entrance(Chance direction, @Nullable Trace own, double place) {
        this.own = own;
        this.place = place;
        this.chance = direction;
    }

    /** Takes up the obstacles for the packet that is being sent, and says whether there are any. */
    boolean set(Obstacles next, long now) {
        obstacles = next;
        bursts = next.bursts().share() == 0
                ? null
                : knownBursts.computeIfAbsent(next.bursts(), pattern -> new Bursts(pattern, chance.split("burst")));
        play(next.trace(), now);
        capacity = next.bitsPerSecond() == Amount.UNLIMITED ? recorded : Capacity.steady(next.bitsPerSecond());
        return delays != null || bursts != null || hasBottleneck();
    }

    boolean hasBottleneck() {
        return capacity != null;
    }

    private void play(@Nullable Trace next, long now) {
        if (Objects.equals(trace, next)) {
            return;
        }
        if (next != null && !next.continues(trace)) {
            // The link's own trace runs from zero, even while hidden. One from the timeline starts with its entry.
            offset = next.offsetNanos(place) - (next.continues(own) ? 0 : now);
        }
        trace = next;
        delays = next != null && next.recording() instanceof RecordedDelays samples
                ? new DelayPlayback(next, samples, offset)
                : null;
        recorded = next != null && next.recording() instanceof RecordedCapacity moments
                ? new CapacityPlayback(moments, offset)::finish
                : null;
    }

    /**
     * When a packet that is sent now starts a trip of the usual length, or {@link Nanos#NEVER}. That is before now where
     * a recorded trip is shorter.
     */
    long admit(long now, int bytes) {
        if (delays == null) {
            return pass(now, bytes);
        }
        burst = delays.outageAt(now);
        if (burst != null) {
            lostTo = Loss.OUTAGE;
            return Nanos.NEVER;
        }
        long start = pass(now, bytes);
        return start == Nanos.NEVER ? start : start + delays.extraNanos();
    }

    private long pass(long now, int bytes) {
        Spell next = bursts == null ? null : bursts.at(now);
        if (next != null && next.start() <= now) {
            burst = next;
            lostTo = Loss.BURST;
            return Nanos.NEVER;
        }
        burst = null;
        lostTo = Loss.QUEUE;
        return capacity == null ? now : bottleneck.pass(now, bytes, capacity, obstacles.queue());
    }

    /** What lost the last packet, if it was lost. */
    Loss lostTo() {
        return lostTo;
    }

    /** The burst or recorded outage that lost the last packet, if one did. */
    @Nullable
    Spell burst() {
        return burst;
    }
}

package dev.lagbench.link.path;

import dev.lagbench.chance.Chance;
import dev.lagbench.link.config.BurstPattern;
import dev.lagbench.link.config.IngressConditions;
import dev.lagbench.link.config.NetworkKeys;
import dev.lagbench.link.config.TraceSettings;
import dev.lagbench.link.trace.CapacityPlayback;
import dev.lagbench.link.trace.RecordedCapacity;
import dev.lagbench.link.trace.RecordedDelays;
import dev.lagbench.settings.Amount;
import dev.lagbench.settings.Nanos;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes a packet through the {@link IngressConditions} of one direction, before its trip: bursts, then the bottleneck. */
final class IngressStages {
    /** CUBIC's mean window over its largest, (3 + 0.7) / 4 by RFC 9438, and so how full a download keeps a deep queue. */
    private static final double FILLED = 0.925;

    private final Chance chance;
    private final Chance overflow;
    private final Map<BurstPattern, LossBursts> knownBursts = new HashMap<>();
    private final @Nullable TraceSettings own;
    private final double place;
    private @Nullable TraceSettings trace;
    private long offset;
    private @Nullable DelayPlayback delays;
    private @Nullable Capacity recorded;
    private final Bottleneck bottleneck = new Bottleneck();

    private IngressConditions conditions = IngressConditions.NONE;
    private @Nullable LossBursts bursts;
    private @Nullable Capacity capacity;
    private long lastReached = Long.MIN_VALUE;
    private LossReason lostTo = LossReason.BURST;
    private @Nullable FaultWindow burst;

    IngressStages(Chance direction, @Nullable TraceSettings own, double place) {
        this.own = own;
        this.place = place;
        this.chance = direction;
        this.overflow = direction.split(NetworkKeys.CROSS_TRAFFIC.name());
    }

    /** Other traffic changes when the conditions do, and not when the next packet comes. */
    void endPhase(long endedAt) {
        shareBottleneck(Math.max(0, endedAt));
    }

    /** Brings other traffic up to this time, and gives the share of packets that it now crowds out. */
    private double shareBottleneck(long now) {
        double load = conditions.crossBitsPerSecond() / conditions.bitsPerSecond();
        long level = Math.round(conditions.queue().nanosAt(conditions.bitsPerSecond()) * FILLED);
        boolean full = bottleneck.share(now, load, load > 0 ? level : 0);
        // A download backs off in time. A steady rate does not, and every sender loses its share of the excess.
        return full && load > 1 && conditions.crossBitsPerSecond() != Amount.UNLIMITED ? 1 - 1 / load : 0;
    }

    /** Takes up the conditions for the packet that is being sent, and says whether there are any. */
    boolean set(IngressConditions next, long now) {
        conditions = next;
        bursts = next.bursts().share() == 0
                ? null
                : knownBursts.computeIfAbsent(next.bursts(), pattern -> new LossBursts(pattern, chance.split("burst")));
        play(next.trace(), now);
        capacity = next.bitsPerSecond() == Amount.UNLIMITED ? recorded : Capacity.steady(next.bitsPerSecond());
        return delays != null || bursts != null || hasBottleneck();
    }

    boolean hasBottleneck() {
        return capacity != null;
    }

    private void play(@Nullable TraceSettings next, long now) {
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
    long admit(long now, int bytes, long trip, int fragments) {
        if (delays == null) {
            return pass(now, bytes, trip, fragments);
        }
        burst = delays.outageAt(now);
        if (burst != null) {
            lostTo = LossReason.OUTAGE;
            return Nanos.NEVER;
        }
        long start = pass(now, bytes, trip, fragments);
        return start == Nanos.NEVER ? start : start + delays.extraNanos();
    }

    private long pass(long now, int bytes, long trip, int fragments) {
        FaultWindow next = bursts == null ? null : bursts.at(now);
        if (next != null && next.start() <= now) {
            burst = next;
            lostTo = LossReason.BURST;
            return Nanos.NEVER;
        }
        burst = null;
        lostTo = LossReason.QUEUE;
        if (capacity == null) {
            return now;
        }
        long before = conditions.atReceiver() ? trip : 0;
        lastReached = Math.max(lastReached, now + before);
        if (conditions.crossBitsPerSecond() > 0
                && overflow.nextDouble() < Fragments.any(shareBottleneck(lastReached), fragments)) {
            return Nanos.NEVER;
        }
        long through = bottleneck.pass(lastReached, bytes, capacity, conditions.queue());
        return through == Nanos.NEVER ? through : through - before;
    }

    /** What lost the last packet, if it was lost. */
    LossReason lostTo() {
        return lostTo;
    }

    /** The burst or recorded outage that lost the last packet, if one did. */
    @Nullable
    FaultWindow burst() {
        return burst;
    }
}

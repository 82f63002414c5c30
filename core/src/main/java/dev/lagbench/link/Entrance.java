package dev.lagbench.link;

import dev.lagbench.chance.Chance;
import dev.lagbench.settings.Amount;
import dev.lagbench.time.Nanos;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes a packet through the {@link Obstacles} of one direction, before its trip: bursts, then the bottleneck. */
final class Entrance {
    private final Chance chance;
    private final Set<String> touched;
    private final Map<Bursts.Pattern, Bursts> knownBursts = new HashMap<>();
    private final Bottleneck bottleneck = new Bottleneck();

    private Obstacles obstacles = Obstacles.NONE;
    private @Nullable Bursts bursts;
    private @Nullable Capacity capacity;
    private Loss lostTo = Loss.BURST;
    private @Nullable Spell burst;

    Entrance(Chance direction, Set<String> touched) {
        this.chance = direction;
        this.touched = touched;
    }

    /** Takes up the obstacles for the packet that is being sent, and says whether there are any. */
    boolean set(Obstacles next) {
        obstacles = next;
        bursts = next.bursts().share() == 0
                ? null
                : knownBursts.computeIfAbsent(next.bursts(), pattern -> new Bursts(pattern, chance.split("burst")));
        capacity = next.bitsPerSecond() == Amount.UNLIMITED ? null : Capacity.steady(next.bitsPerSecond());
        if (capacity != null) {
            touched.add(NetworkKeys.BANDWIDTH.name());
        }
        return bursts != null || capacity != null;
    }

    /** When a packet that is sent now starts its trip, or {@link Nanos#NEVER}. */
    long admit(long now, int bytes) {
        Spell next = bursts == null ? null : bursts.at(now);
        if (next != null && next.start() <= now) {
            burst = next;
            touched.add(NetworkKeys.LOSS.name());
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

    /** The burst that lost the last packet, if one did. */
    @Nullable
    Spell burst() {
        return burst;
    }
}

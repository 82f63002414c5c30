package dev.lagbench.explain.record;

import dev.lagbench.explain.story.Stretch;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Where one player really was after each recent tick: on the server, or with no server on their own peer. */
final class TruePositions {
    /** Over 4s at 60Hz. A client that is further from the server than that has no position to compare with. */
    private static final int KEPT = 256;

    /** A client runs ahead, so a tick is usually asked about before its place is known. */
    static final class Slot {
        Stretch.@Nullable Place place;
    }

    private final TreeMap<Long, Slot> slots = new TreeMap<>();

    Slot after(long tick) {
        Slot slot = slots.computeIfAbsent(tick, key -> new Slot());
        if (slots.size() > KEPT) {
            slots.pollFirstEntry();
        }
        return slot;
    }
}

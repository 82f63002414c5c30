package dev.lagbench.observe;

import dev.lagbench.game.Controls;
import org.jspecify.annotations.Nullable;

/** An input whose turn passed on the server without it. */
final class MissedInput {
    final long number;
    /** What the server stepped in its place, or null where it stepped nothing. */
    final @Nullable Controls used;
    /** Null until the client makes it, which a frozen client never does. */
    @Nullable
    Controls made;

    boolean counted;
    boolean arrived;

    MissedInput(long number, @Nullable Controls used) {
        this.number = number;
        this.used = used;
    }

    /** Its turn came while the player had no session, so the link is not to blame. */
    void disown() {
        made = null;
        counted = false;
    }
}

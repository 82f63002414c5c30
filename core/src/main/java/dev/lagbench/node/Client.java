package dev.lagbench.node;

import dev.lagbench.game.View;
import org.jspecify.annotations.Nullable;

/** The client of a netcode model. */
public interface Client extends Player {
    void onMessage(Message message);

    /**
     * The other players as the client draws them now, or null if it draws none. Where netcode declares
     * {@link ReportKind#VIEWED}, this is asked after each tick, and presses are aimed by the last answer.
     */
    default @Nullable View view() {
        return null;
    }

    /** The timeline asks for a protocol error. Both ends hear of it, and whichever can cause it does. */
    default void onBadMessage(BadMessage kind) {}
}

package dev.lagbench.node;

import dev.lagbench.game.Tolerance;
import dev.lagbench.settings.Nanos;
import java.util.Optional;

/** A model with its settings applied. One instance makes the ends of every run, on any thread. A run keeps to one thread, and makes its server, or else the first player's peer, before any other end. */
public sealed interface Netcode permits ServerNetcode, PeerNetcode {
    /** The tolerance within which the ends must agree once a run has settled; empty where they need not. */
    default Optional<Tolerance> agreement() {
        return Optional.empty();
    }

    /** The longest that a command can rightly stay open on a clean link, beyond a few round trips. */
    default long patienceNanos() {
        return 0;
    }

    /**
     * How long a run may take to settle on a clean link. Only a fault reaches it, so the default is long enough for a
     * transport's slowest timer.
     */
    default long settlingNanos() {
        return 5 * Nanos.MINUTE;
    }
}

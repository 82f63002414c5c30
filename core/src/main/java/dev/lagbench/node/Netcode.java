package dev.lagbench.node;

import dev.lagbench.game.Tolerance;
import java.util.Optional;

/** A model with its settings applied. One instance makes the ends of every run, on any thread. */
public sealed interface Netcode permits ServerNetcode, PeerNetcode {
    /** The tolerance within which the ends must agree once a run has settled; empty where they need not. */
    default Optional<Tolerance> agreement() {
        return Optional.empty();
    }

    /** The longest that a command can rightly stay open on a clean link, beyond a few round trips. */
    default long patienceNanos() {
        return 0;
    }
}

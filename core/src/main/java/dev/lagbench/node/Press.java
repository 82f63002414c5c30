package dev.lagbench.node;

import dev.lagbench.game.Command;

/** One press of a command. Both ends name it in their reports, so messages hand the same object along. */
public interface Press {
    Command command();

    /** The player whom it names, or {@code Step.NOBODY}. */
    int target();
}

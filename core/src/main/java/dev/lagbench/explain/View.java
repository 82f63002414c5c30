package dev.lagbench.explain;

import dev.lagbench.game.Authority;
import dev.lagbench.game.State;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;

/**
 * What can be read of one player without waking an end.
 *
 * @param predicted the state that the player's machine has now
 * @param world the server's, or with no server this peer's own
 * @param lead in ticks, or NaN
 * @param skew how much faster than true time the player's clock runs, as a share
 */
public record View(Supplier<State> predicted, Authority world, DoubleSupplier lead, double skew) {}

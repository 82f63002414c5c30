package dev.lagbench.observe;

import dev.lagbench.game.State;
import java.util.function.DoubleSupplier;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/**
 * What can be read of one player without waking an end.
 *
 * @param predicted the state that the player's machine has now
 * @param world each player's state on the server, or with no server in this peer's own world
 * @param lead in ticks, or NaN
 * @param skew how much faster than true time the player's clock runs, as a share
 */
public record PlayerView(Supplier<State> predicted, IntFunction<State> world, DoubleSupplier lead, double skew) {}

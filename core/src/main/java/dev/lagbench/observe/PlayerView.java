package dev.lagbench.observe;

import dev.lagbench.game.State;
import dev.lagbench.game.View;
import java.util.function.DoubleSupplier;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What can be read of one player without waking an end.
 *
 * @param predicted the state that the player's machine has now
 * @param world each player's state on the server, or with no server in this peer's own world
 * @param drawn the others in the client's latest frame, where the run measures that
 * @param lead in ticks, or NaN
 * @param skew how much faster than true time the player's clock runs, as a share
 */
public record PlayerView(
        Supplier<State> predicted,
        IntFunction<State> world,
        Supplier<@Nullable View> drawn,
        DoubleSupplier lead,
        double skew) {}

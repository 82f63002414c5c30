package dev.lagbench.observe;

import dev.lagbench.game.Crowd;
import dev.lagbench.game.State;
import java.util.function.IntFunction;

/**
 * The truth about all the players, which views and shots are measured against.
 *
 * @param server them as the server has them now
 * @param ownScreen each as their own client has them now
 */
public record OtherPlayers(Crowd server, IntFunction<State> ownScreen, ServerTicks ticks) {}

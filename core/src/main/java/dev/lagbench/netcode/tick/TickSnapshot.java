package dev.lagbench.netcode.tick;

import dev.lagbench.game.Crowd;
import dev.lagbench.netcode.parts.PressVerdict;
import dev.lagbench.node.Message;
import dev.lagbench.node.Press;
import java.util.List;

/**
 * The server's packet: the state after a tick, the verdicts not yet acknowledged, and how the client's packets since
 * the last snapshot arrived.
 *
 * @param arrivals how many did
 * @param offset the mean, over them, of the server's tick on arrival less the client's clock when due, in ticks
 * @param variance the variance of the same
 */
record TickSnapshot(
        long tick,
        Crowd players,
        List<PressVerdict> owedVerdicts,
        int arrivals,
        double offset,
        double variance,
        long echo,
        int bytes)
        implements Message {
    /** A tick, the arrivals and an echo. */
    static final int HEADER_BYTES = 15;

    @Override
    public List<Press> verdicts() {
        return PressVerdict.presses(owedVerdicts);
    }
}

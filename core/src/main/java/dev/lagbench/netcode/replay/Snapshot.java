package dev.lagbench.netcode.replay;

import dev.lagbench.game.Crowd;
import dev.lagbench.netcode.parts.PressVerdict;
import dev.lagbench.node.Message;
import dev.lagbench.node.Press;
import java.util.List;

/** The server's packet: the state after the last input that it applied, and the verdicts not yet acknowledged. */
record Snapshot(
        int version, long tick, long lastInput, Crowd players, List<PressVerdict> owedVerdicts, long echo, int bytes)
        implements Message {
    /** A version, a tick, a number and an echo. */
    static final int HEADER_BYTES = 13;

    @Override
    public List<Press> verdicts() {
        return PressVerdict.presses(owedVerdicts);
    }
}

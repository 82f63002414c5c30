package dev.lagbench.netcode.replay;

import dev.lagbench.game.Controls;
import dev.lagbench.netcode.parts.NumberedPress;
import dev.lagbench.node.Message;
import dev.lagbench.node.Press;
import java.util.List;

/**
 * A client's packet: its newest inputs, and the commands that ride in them.
 *
 * @param acknowledged the last input that a snapshot has reported on, so verdicts up to it need not come again
 * @param stamp the client's clock, to be echoed
 */
@SuppressWarnings("ArrayRecordComponent") // Shared between packets, and never compared or changed.
record Inputs(
        int version,
        long firstInput,
        Controls[] controls,
        List<NumberedPress> orders,
        long acknowledged,
        long stamp,
        int bytes)
        implements Message {
    /** A version, two numbers and a stamp. */
    static final int HEADER_BYTES = 13;

    @Override
    public int inputCount() {
        return controls.length;
    }

    @Override
    public List<Press> requests() {
        return NumberedPress.presses(orders);
    }
}

package dev.lagbench.netcode.tick;

import dev.lagbench.game.Controls;
import dev.lagbench.netcode.parts.NumberedPress;
import dev.lagbench.node.Message;
import dev.lagbench.node.Press;
import java.util.List;

/**
 * A client's packet: its newest inputs, and every command that has no verdict yet.
 *
 * @param firstOpen the id of the oldest command that has no verdict, so that earlier verdicts need not come again
 * @param heard the tick of the newest snapshot that the client has
 * @param dueAt when the tick that sent it was due, on the client's clock
 * @param stamp the client's clock, to be echoed
 */
@SuppressWarnings("ArrayRecordComponent") // Shared between packets, and never compared or changed.
record TickInputs(
        long firstInput,
        Controls[] controls,
        List<NumberedPress> orders,
        long firstOpen,
        long heard,
        long dueAt,
        long stamp,
        int bytes)
        implements Message {
    /** Two ticks, an id and two times. */
    static final int HEADER_BYTES = 16;

    @Override
    public int inputCount() {
        return controls.length;
    }

    @Override
    public List<Press> requests() {
        return NumberedPress.presses(orders);
    }
}

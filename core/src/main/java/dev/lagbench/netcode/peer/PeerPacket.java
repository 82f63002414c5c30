package dev.lagbench.netcode.peer;

import dev.lagbench.node.Message;
import java.util.List;

/**
 * What one peer sends another on every tick.
 *
 * @param inputs every one of the sender's that is not acknowledged
 * @param acknowledged the receiver's newest input that the sender has
 * @param frame the frame that the sender runs next
 * @param advantage how far the sender sees itself ahead of the receiver, on average
 * @param checkedFrame the sender's newest confirmed frame, whose checksum follows
 */
record PeerPacket(
        long firstInput,
        List<FrameInput> inputs,
        long acknowledged,
        long frame,
        double advantage,
        long checkedFrame,
        long checksum,
        long stamp,
        long echo,
        int bytes)
        implements Message {
    /** Four frame numbers, the advantage, a checksum and two times. */
    static final int HEADER_BYTES = 26;

    @Override
    public int inputCount() {
        return inputs.size();
    }
}

package dev.lagbench.netcode.peer;

import dev.lagbench.game.Controls;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One player's inputs, as far as a peer has them with no gap. */
final class InputHistory {
    private final FrameInput[] ring;
    private FrameInput guess;
    private long newest;

    /** The frames inside the input delay have nobody's input. */
    InputHistory(PeerModel.Settings settings, int player) {
        ring = new FrameInput[settings.ringLength()];
        guess = FrameInput.of(Controls.beforePlay(settings.rules().inputs()));
        Arrays.fill(ring, guess);
        newest = settings.inputDelay().applyAsInt(player) - 1L;
    }

    long newest() {
        return newest;
    }

    void add(FrameInput input) {
        ring[(int) ++newest & (ring.length - 1)] = input;
        guess = input.repeated();
    }

    /** The input for a frame, or else the guess at it. */
    FrameInput at(long frame) {
        return frame <= newest ? ring[(int) frame & (ring.length - 1)] : guess;
    }

    List<FrameInput> after(long frame) {
        List<FrameInput> inputs = new ArrayList<>((int) (newest - frame));
        for (long next = frame + 1; next <= newest; next++) {
            inputs.add(at(next));
        }
        return inputs;
    }
}

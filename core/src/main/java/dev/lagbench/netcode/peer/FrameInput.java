package dev.lagbench.netcode.peer;

import dev.lagbench.game.Change;
import dev.lagbench.game.Controls;
import dev.lagbench.node.Press;
import java.util.List;

/** All that one player brings to one frame. */
record FrameInput(Controls controls, List<Press> presses, List<Change> events) {
    static FrameInput of(Controls controls) {
        return new FrameInput(controls, List.of(), List.of());
    }

    private boolean plain() {
        return presses.isEmpty() && events.isEmpty();
    }

    /** The guess at what follows: the same keys held, and nothing pressed. */
    FrameInput repeated() {
        return plain() && !controls.hasEdges() && controls.changes().isEmpty() ? this : of(controls.withoutEdges());
    }

    boolean matches(FrameInput guess) {
        return plain() && controls.equals(guess.controls);
    }

    /** Whether this differs from the guess only in that time zero has come, which is nobody's input. */
    boolean onlyBeginsPlay(FrameInput guess) {
        return plain() && !guess.controls.playing() && controls.equals(guess.controls.atRest());
    }
}

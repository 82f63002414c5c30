package dev.lagbench.sim;

import dev.lagbench.game.Controls;
import java.util.Optional;

/** A player's machine, for netcode in another process, where each question costs a round trip. */
public interface ControlsPreview {
    /** What the next reading of the controls will give, unless reading would use up a press. */
    Optional<Controls> previewControls();
}

package dev.lagbench.game;

/**
 * A key or a control that rides in every tick's input, beside the stick that every game has.
 *
 * @param index its place among the game's inputs
 */
public record Input(String name, Kind kind, int index) {
    /** How an input is held and how finely it travels. */
    public enum Kind {
        /** Held or not. A tap within one tick reads as held for that tick. */
        BUTTON,
        /** A button whose {@link Controls#changes} within a tick travel too. */
        TIMED,
        /** True for the one tick on which it went down. */
        EDGE,
        /** From -1 to 1, in 255 steps. */
        AXIS,
        /** A direction, in 65,536 steps. It holds when the other inputs rest. */
        ANGLE
    }

    /** The nearest value that can travel, for a share of full travel: of half a turn, for an angle. */
    double quantise(double share) {
        return switch (kind) {
            case BUTTON, TIMED, EDGE -> share == 0 ? 0 : 1;
            case AXIS -> Controls.quantise(share);
            case ANGLE -> Math.rint(share * 32_768) / 32_768 * Math.PI;
        };
    }
}

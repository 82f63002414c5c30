package dev.lagbench.game;

/**
 * A timed button went down or came up.
 *
 * @param fraction how far into the tick, from 0 up to 1
 */
public record InputChange(Input button, boolean down, double fraction) {
    /** So many ride in one tick, and any more wait for the next. */
    public static final int MOST_IN_A_TICK = 8;

    /** The button with its level, and the fraction. */
    static final int BYTES = 2;
}

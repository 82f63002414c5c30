package dev.lagbench.game;

/** States by number, each kept until one a whole ring later takes its place. They lie in one array, for the cache. */
public final class StateRing {
    private final int width;
    private final int mask;
    private final double[] values;

    /** For states of the same game as this one. The length has to be a power of two. */
    public StateRing(State like, int length) {
        width = like.values.length;
        mask = length - 1;
        values = new double[width * length];
    }

    public void put(long number, State state) {
        State.copy(state.values, 0, values, start(number), width);
    }

    /** Writes a kept state over another, and returns that one. */
    public State get(long number, State into) {
        State.copy(values, start(number), into.values, 0, width);
        return into;
    }

    private int start(long number) {
        return ((int) number & mask) * width;
    }
}

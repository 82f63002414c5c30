package dev.lagbench.results;

/** A counter during a run. */
public final class Count {
    private long value;

    public void increment() {
        value++;
    }

    public void add(long amount) {
        value += amount;
    }

    public long value() {
        return value;
    }
}

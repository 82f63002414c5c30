package dev.lagbench.settings;

/** Lengths of virtual time. */
public final class Nanos {
    public static final long MILLI = 1_000_000;
    public static final long SECOND = 1000 * MILLI;
    public static final long MINUTE = 60 * SECOND;
    public static final long HOUR = 60 * MINUTE;
    public static final long DAY = 24 * HOUR;
    /** Later than anything happens, and small enough to add to. */
    public static final long NEVER = Long.MAX_VALUE / 4;

    private Nanos() {}

    /** The nearest whole number of ticks. */
    public static int toTicks(long nanos, double tickRate) {
        return (int) Math.min(Integer.MAX_VALUE, Math.round(nanos * tickRate / SECOND));
    }
}

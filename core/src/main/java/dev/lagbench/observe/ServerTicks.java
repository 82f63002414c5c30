package dev.lagbench.observe;

import java.util.ArrayDeque;
import java.util.Iterator;

/** When the server ran its recent ticks, in true time. They are evenly spaced but for a freeze or a change of pace, so only breaks are kept. */
public final class ServerTicks {
    private static final int KEPT = 256;
    private static final long ROUNDING = 1000;

    private record Break(long tick, long time, double period) {}

    private final ArrayDeque<Break> breaks = new ArrayDeque<>();

    /** {@code period} is the time until the next tick, in nanoseconds. */
    public void stepped(long tick, long time, double period) {
        if (breaks.isEmpty()
                || breaks.getFirst().period != period
                || Math.abs(timeOf((double) tick) - time) > ROUNDING) {
            breaks.addFirst(new Break(tick, time, period));
            if (breaks.size() > KEPT) {
                breaks.removeLast();
            }
        }
    }

    long timeOf(double tick) {
        Break from = breaks.peekFirst();
        if (from == null) {
            throw new IllegalArgumentException("a view names a tick, but the server has never run the world step");
        }
        for (Iterator<Break> earlier = breaks.iterator(); (double) from.tick > tick && earlier.hasNext(); ) {
            from = earlier.next();
        }
        return from.time + Math.round((tick - (double) from.tick) * from.period);
    }
}

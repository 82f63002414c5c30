package dev.lagbench.observe;

import dev.lagbench.settings.Nanos;
import java.util.ArrayDeque;
import java.util.Iterator;

/** When the server ran its recent ticks, in true time. They are evenly spaced but for a freeze, so only breaks are kept. */
public final class ServerTicks {
    private static final int KEPT = 256;
    private static final long ROUNDING = 1000;

    private record Break(long tick, long time) {}

    private final double period;
    private final ArrayDeque<Break> breaks = new ArrayDeque<>();

    public ServerTicks(double tickRate) {
        period = Nanos.SECOND / tickRate;
    }

    public void stepped(long tick, long time) {
        if (breaks.isEmpty() || Math.abs(timeOf((double) tick) - time) > ROUNDING) {
            breaks.addFirst(new Break(tick, time));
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
        return from.time + Math.round((tick - (double) from.tick) * period);
    }
}

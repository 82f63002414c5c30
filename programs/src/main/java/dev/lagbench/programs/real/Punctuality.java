package dev.lagbench.programs.real;

import dev.lagbench.results.Samples;
import dev.lagbench.results.Wording;
import dev.lagbench.settings.Nanos;
import java.util.function.LongConsumer;

/** Judges whether the proxy kept time well enough for a run to count. */
final class Punctuality implements LongConsumer {
    /** Most of a frame at 60Hz. */
    private static final long LATE = 10 * Nanos.MILLI;

    private static final double MOST_LATE = 0.02;

    /** A player would feel this as a stall that the scenario never had. */
    private static final long STALLED = 150 * Nanos.MILLI;

    private final Samples samples;
    private long delivered;
    private long late;
    private long worst;
    private long turnedAway;

    Punctuality(Samples samples) {
        this.samples = samples;
    }

    @Override
    public void accept(long nanos) {
        samples.addNanos(nanos);
        delivered++;
        late += nanos > LATE ? 1 : 0;
        worst = Math.max(worst, nanos);
    }

    /** The proxy had no room for so many datagrams or connections, which is no fault of the link's. */
    void turnedAway(long count) {
        turnedAway = count;
    }

    boolean spoiled() {
        return turnedAway > 0 || worst > STALLED || (double) late > Math.max(2, MOST_LATE * (double) delivered);
    }

    String describe() {
        return turnedAway > 0
                ? "the proxy had no room for " + turnedAway + " datagrams or connections"
                : late + " of " + delivered + " deliveries were over " + Wording.duration(LATE)
                        + " late, and the worst was " + Wording.duration(worst) + " late";
    }
}

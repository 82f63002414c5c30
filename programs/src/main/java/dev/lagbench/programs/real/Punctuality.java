package dev.lagbench.programs.real;

import java.util.function.LongConsumer;
import dev.lagbench.settings.Nanos;
import dev.lagbench.results.Samples;
import dev.lagbench.results.Wording;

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

    boolean spoiled() {
        return worst > STALLED || (double) late > Math.max(2, MOST_LATE * (double) delivered);
    }

    String describe() {
        return late + " of " + delivered + " deliveries were over " + Wording.duration(LATE) + " late, and the worst was "
                + Wording.duration(worst) + " late";
    }
}

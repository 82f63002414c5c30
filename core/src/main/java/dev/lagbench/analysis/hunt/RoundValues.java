package dev.lagbench.analysis.hunt;

import dev.lagbench.settings.Range;

/** The values of a range that a hunt uses: round ones above zero, and the range's own ends. Rungs count from 0. */
record RoundValues(Range range) {
    /** 10ms or 1%, and finer where the range is too narrow for ten such steps. */
    private long step() {
        long step = FaultKind.STEP;
        while (step > 1 && step * 10 > range.high()) {
            step /= 10;
        }
        return step;
    }

    private long first() {
        return range.low() == 0 ? 1 : range.low() / step();
    }

    long top() {
        return rungOf(range.high());
    }

    long value(long rung) {
        return Math.max(range.low(), Math.min(range.high(), (first() + rung) * step()));
    }

    /** The lowest rung whose value is at least this. */
    long rungOf(long value) {
        return value <= value(0) ? 0 : (value + step() - 1) / step() - first();
    }

    /** The value that lies this share of the way up. */
    long at(double share) {
        return value(Math.round(share * (double) top()));
    }
}

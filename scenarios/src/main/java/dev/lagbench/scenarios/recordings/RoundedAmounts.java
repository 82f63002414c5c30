package dev.lagbench.scenarios.recordings;

import dev.lagbench.settings.Dimension;
import java.math.BigDecimal;
import java.math.MathContext;

/** Amounts to a few digits, as a scenario takes them. */
public final class RoundedAmounts {
    private static final MathContext DIGITS = new MathContext(4);

    private RoundedAmounts() {}

    public static String time(double nanos) {
        return Dimension.TIME.format(rounded(Math.rint(nanos)));
    }

    public static String share(double share) {
        return Dimension.SHARE.format(
                new BigDecimal(share).round(new MathContext(3)).doubleValue());
    }

    public static String bandwidth(double bitsPerSecond) {
        return Dimension.BANDWIDTH.format(rounded(bitsPerSecond));
    }

    private static double rounded(double value) {
        return new BigDecimal(value).round(DIGITS).doubleValue();
    }
}

package dev.lagbench.results;

import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Nanos;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** How times and amounts read in an explanation. */
public final class Wording {
    private static final MathContext THREE_DIGITS = new MathContext(3);

    private Wording() {}

    /** A moment, such as {@code 12.400s}. */
    public static String time(long nanos) {
        return BigDecimal.valueOf(nanos, 9).setScale(3, RoundingMode.HALF_UP).toPlainString() + "s";
    }

    /** A length of time, to the millisecond. */
    public static String duration(long nanos) {
        long millis = (nanos + Nanos.MILLI / 2) / Nanos.MILLI;
        return millis < 1000
                ? millis + "ms"
                : BigDecimal.valueOf(millis, 3).stripTrailingZeros().toPlainString() + "s";
    }

    public static String length(double metres) {
        return amount(Dimension.LENGTH, metres);
    }

    /** To three significant digits. */
    public static String amount(Dimension dimension, double value) {
        return Double.isFinite(value)
                ? dimension.format(new BigDecimal(value, THREE_DIGITS).doubleValue())
                : Double.toString(value);
    }

    public static String counted(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}

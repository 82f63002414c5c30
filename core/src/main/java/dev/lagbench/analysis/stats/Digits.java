package dev.lagbench.analysis.stats;

import java.math.BigDecimal;
import java.math.MathContext;

/** Decimal rounding that is the same on every JVM, which {@code Double.toString} is not. */
public final class Digits {
    private Digits() {}

    /** The value to so many significant digits, with no trailing zeros. */
    public static BigDecimal of(double value, int digits) {
        return new BigDecimal(value).round(new MathContext(digits)).stripTrailingZeros();
    }

    public static double round(double value, int digits) {
        return Double.isInfinite(value)
                ? value
                : Double.parseDouble(of(value, digits).toString());
    }
}

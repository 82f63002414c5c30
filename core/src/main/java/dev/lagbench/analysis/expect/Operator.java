package dev.lagbench.analysis.expect;

import dev.lagbench.analysis.stats.Interval;
import dev.lagbench.settings.BadValue;

/** How an expectation compares a value with its limit. */
public enum Operator {
    BELOW("<"),
    AT_MOST("<="),
    ABOVE(">"),
    AT_LEAST(">="),
    EQUAL("==");

    private final String symbol;

    Operator(String symbol) {
        this.symbol = symbol;
    }

    static Operator of(String written) {
        return switch (written) {
            case "<" -> BELOW;
            case "<=", "≤" -> AT_MOST;
            case ">" -> ABOVE;
            case ">=", "≥" -> AT_LEAST;
            case "==", "=" -> EQUAL;
            default -> throw new BadValue("unknown comparison '" + written + "'. Allowed: <, <=, >, >=, ==");
        };
    }

    public String symbol() {
        return symbol;
    }

    public boolean holds(double value, double limit) {
        return switch (this) {
            case BELOW -> value < limit;
            case AT_MOST -> value <= limit;
            case ABOVE -> value > limit;
            case AT_LEAST -> value >= limit;
            case EQUAL -> value == limit;
        };
    }

    boolean holdsThroughout(Interval interval, double limit) {
        return holds(interval.low(), limit) && holds(interval.high(), limit);
    }

    boolean isUpperBound() {
        return this == BELOW || this == AT_MOST;
    }

    boolean isLowerBound() {
        return this == ABOVE || this == AT_LEAST;
    }
}

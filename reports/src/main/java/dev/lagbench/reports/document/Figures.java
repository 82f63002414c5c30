package dev.lagbench.reports.document;

import dev.lagbench.analysis.expect.GatedStatistic;
import dev.lagbench.analysis.stats.Digits;
import dev.lagbench.analysis.stats.Interval;
import dev.lagbench.analysis.stats.Stat;
import dev.lagbench.analysis.stats.Statistics;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import java.math.BigDecimal;
import java.util.OptionalDouble;

/** Numbers as people read them: three significant digits, with their unit. */
public final class Figures {
    public static final int DIGITS = 3;
    public static final String NONE = "-";

    private Figures() {}

    public static String of(Statistics statistics, Metric metric, Stat stat) {
        OptionalDouble value = statistics.value(metric, stat);
        return value.isPresent() ? of(value.getAsDouble(), metric, stat, DIGITS) : NONE;
    }

    public static String of(double value, GatedStatistic guard) {
        return of(value, guard.metric(), guard.stat(), DIGITS);
    }

    public static String of(double value, Metric metric, Stat stat, int digits) {
        if (stat == Stat.RATE) {
            return percent(value, digits);
        }
        if (Metrics.countsTime(metric)) {
            return time(value, digits);
        }
        if (stat == Stat.COUNT || !(metric instanceof Metric.Histogram histogram)) {
            return number(value, digits);
        }
        return switch (histogram.unit()) {
            case MILLISECONDS -> time(value, digits);
            case METRES -> length(value, digits);
            case NUMBER -> number(value, digits);
            case TICKS -> number(value, digits) + (value == 1 ? " tick" : " ticks");
        };
    }

    public static String of(Interval interval, Metric metric, Stat stat, int digits) {
        String low = of(interval.low(), metric, stat, digits);
        return Double.isInfinite(interval.high())
                ? low + " or more"
                : low + " to " + of(interval.high(), metric, stat, digits);
    }

    /** Only all of something reads as 100%. */
    public static String percent(double share, int digits) {
        String shown = number(share * 100, digits);
        return shown.equals("100") && share < 1 && digits < 12 ? percent(share, digits + 1) : shown + "%";
    }

    /** As in "1 run" and "1,000 runs". */
    public static String counted(long count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    public static String count(long count) {
        StringBuilder digits = new StringBuilder(Long.toString(count));
        for (int comma = digits.length() - 3; comma > 0; comma -= 3) {
            digits.insert(comma, ',');
        }
        return digits.toString();
    }

    /** A counter's total, in full. */
    public static String total(Statistics statistics, Metric.Counter counter) {
        long total = statistics.count(counter);
        return Metrics.countsTime(counter) ? time((double) total, DIGITS) : count(total);
    }

    /** As in "of 300 commands". */
    public static String ofBase(Statistics statistics, String base) {
        return base.equals(Metrics.PLAY_TIME.name())
                ? "of play"
                : "of " + count(statistics.pooled().count(base)) + " " + base;
    }

    private static String time(double millis, int digits) {
        return millis >= 1000 ? number(millis / 1000, digits) + "s" : number(millis, digits) + "ms";
    }

    private static String length(double metres, int digits) {
        if (metres == 0 || metres >= 1) {
            return number(metres, digits) + "m";
        }
        return metres >= 0.01 ? number(metres * 100, digits) + "cm" : number(metres * 1000, digits) + "mm";
    }

    private static String number(double value, int digits) {
        BigDecimal rounded = Digits.of(value, digits);
        return rounded.scale() <= 0 ? count(Math.round(value)) : rounded.toPlainString();
    }
}

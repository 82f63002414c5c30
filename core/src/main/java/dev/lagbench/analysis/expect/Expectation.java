package dev.lagbench.analysis.expect;

import dev.lagbench.analysis.stats.Stat;
import dev.lagbench.analysis.stats.StatisticName;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.results.Catalog;
import dev.lagbench.settings.Amount;
import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Nanos;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One line of {@code expect}, such as {@code timeouts.rate < 20%}.
 *
 * @param rule the line as it was written
 * @param group the group of players that it is about, or null for everyone
 * @param limit in the metric's own unit; a rate is a fraction of one
 */
public record Expectation(
        String rule, @Nullable String group, Metric metric, Stat stat, Operator operator, double limit) {
    private static final Pattern LINE = Pattern.compile("([^<>=!≤≥]++)([<>=!≤≥]++)([^<>=!≤≥]++)");
    private static final double LARGEST_COUNT = 1e15;

    /**
     * Reads {@code METRIC[.STAT] OP VALUE}.
     *
     * @param catalog what the scenario can measure
     * @param tickRate in Hz, to convert between ticks and time
     * @throws BadValue with what to write instead
     */
    public static Expectation parse(String line, @Nullable String group, Catalog catalog, double tickRate) {
        String rule = line.strip();
        Matcher parts = LINE.matcher(rule);
        if (!parts.matches()) {
            throw new BadValue("cannot read '" + rule + "'; write one metric, one comparison (<, <=, >, >=, ==) and"
                    + " one value, such as 'timeouts.rate < 20%'");
        }
        StatisticName subject = StatisticName.parse(parts.group(1).strip(), catalog);
        Operator operator = Operator.of(parts.group(2));
        double limit = limitOf(parts.group(3).strip(), subject.metric(), subject.stat(), tickRate);
        return new Expectation(rule, group, subject.metric(), subject.stat(), operator, limit);
    }

    /** Whether it asks that there be little of something. {@code == 0} does too. */
    boolean isUpperBound() {
        return operator.isUpperBound() || (operator == Operator.EQUAL && limit == 0);
    }

    private static double limitOf(String text, Metric metric, Stat stat, double tickRate) {
        if (stat == Stat.RATE) {
            return Amount.of(Dimension.SHARE, 0, 1).parse(text, tickRate);
        }
        if (stat != Stat.COUNT && metric instanceof Metric.Histogram histogram) {
            return switch (histogram.unit()) {
                case MILLISECONDS -> Amount.time(0, 365 * Nanos.DAY).parse(text, tickRate) / Nanos.MILLI;
                case METRES -> Amount.of(Dimension.LENGTH, 0, 1e9).parse(text, tickRate);
                case NUMBER -> Amount.number(0, LARGEST_COUNT).parse(text, tickRate);
                case TICKS -> Amount.of(Dimension.TICKS, 0, 1e9).parse(text, tickRate);
            };
        }
        if (Metrics.countsTime(metric) && !text.endsWith("%")) {
            return Amount.time(0, 365 * Nanos.DAY).parse(text, tickRate) / Nanos.MILLI;
        }
        if (text.endsWith("%") && Stat.of(metric).contains(Stat.RATE)) {
            throw new BadValue("a percentage needs a rate; did you mean '" + metric.name() + ".rate'?");
        }
        Amount amount = metric.equals(Metrics.UP.bytes()) || metric.equals(Metrics.DOWN.bytes())
                ? Amount.of(Dimension.SIZE, 0, LARGEST_COUNT).bare("B")
                : Amount.number(0, LARGEST_COUNT);
        return amount.parse(text, tickRate);
    }
}

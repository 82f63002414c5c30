package dev.lagbench.reports.html;

import dev.lagbench.analysis.stats.Interval;
import dev.lagbench.analysis.stats.Stat;
import dev.lagbench.analysis.stats.Statistics;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.reports.document.Figures;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Values as plots take them: a number, its interval, and both in words. */
public final class PlotValues {
    private PlotValues() {}

    public static @Nullable PageData estimate(Statistics statistics, Metric metric, Stat stat) {
        return statistics
                .pooled()
                .catalog()
                .find(metric.name())
                .map(own -> estimate(statistics.value(own, stat), statistics.interval(own, stat), own, stat))
                .orElse(null);
    }

    public static @Nullable PageData estimate(
            OptionalDouble value, Optional<Interval> interval, Metric metric, Stat stat) {
        if (value.isEmpty()) {
            return null;
        }
        String figure = Figures.of(value.getAsDouble(), metric, stat, Figures.DIGITS);
        PageData estimate = exact(value.getAsDouble(), figure);
        interval.ifPresent(bounds -> estimate.with("low", bounds.low())
                .with("high", bounds.high())
                .with("text", figure + " (" + Figures.of(bounds, metric, stat, Figures.DIGITS) + ")"));
        return estimate;
    }

    static PageData exact(double value, String figure) {
        return new PageData().with("value", value).with("short", figure).with("text", figure);
    }

    static String unit(Metric metric, Stat stat) {
        if (stat == Stat.RATE) {
            return "%";
        }
        if (Metrics.countsTime(metric)) {
            return Metric.Unit.MILLISECONDS.symbol();
        }
        return stat != Stat.COUNT && metric instanceof Metric.Histogram histogram
                ? histogram.unit().symbol()
                : "";
    }
}

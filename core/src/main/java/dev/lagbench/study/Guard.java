package dev.lagbench.study;

import dev.lagbench.measure.Catalog;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A statistic that the gate watches. Higher is worse.
 *
 * @param margin the rise that is let through even when it is beyond chance, as a share of the baseline; infinite for off
 */
public record Guard(Metric metric, Stat stat, double margin) {
    public static final double DEFAULT_MARGIN = 0.05;

    private static final List<Metric> DEFAULTS = List.of(
            Metrics.TIMEOUTS,
            Metrics.ROLLBACKS,
            Metrics.FALSE_ROLLBACKS,
            Metrics.CORRECTIONS,
            Metrics.SNAPS,
            Metrics.PROTOCOL_ERRORS,
            Metrics.UNREACHED,
            Metrics.INPUTS_LOST,
            Metrics.INPUTS_LATE,
            Metrics.UP.bytes(),
            Metrics.DOWN.bytes(),
            Metrics.CONFIRM_TIME,
            Metrics.CORRECTION_SIZE,
            Metrics.ERROR,
            Metrics.INPUT_DELAY,
            Metrics.SNAPSHOT_AGE);

    /** Reads {@code METRIC[.STAT]}, or throws {@link BadValue} with what to write instead. */
    public static Guard parse(String text, double margin, Catalog catalog) {
        Optional<Metric> whole = Names.find(text, catalog.names()).flatMap(catalog::find);
        if (whole.isPresent()) {
            return usual(whole.get(), margin);
        }
        Subject subject = Subject.parse(text, catalog);
        Stat stat = subject.stat();
        if (stat == Stat.COUNT && subject.metric() instanceof Metric.Counter) {
            return new Guard(subject.metric(), Stat.PER_RUN, margin);
        }
        if (Set.of(Stat.COUNT, Stat.MIN, Stat.MAX, Stat.SD).contains(stat)) {
            throw new BadValue("'" + stat.key() + "' cannot be gated; use the mean or a percentile, as in '"
                    + subject.metric().name() + ".p99'");
        }
        return new Guard(subject.metric(), stat, margin);
    }

    /** The default guards at one margin, with others laid over them in order, less those that are off. */
    public static List<Guard> resolve(Catalog catalog, double margin, List<Guard> chosen) {
        Map<String, Guard> guards = new LinkedHashMap<>();
        Stream<Guard> defaults = DEFAULTS.stream()
                .flatMap(metric -> catalog.find(metric.name()).stream())
                .map(metric -> usual(metric, margin));
        Stream.concat(defaults, chosen.stream())
                .forEach(guard ->
                        guards.put(guard.metric instanceof Metric.Counter ? guard.metric.name() : guard.name(), guard));
        return guards.values().stream()
                .filter(guard -> Double.isFinite(guard.margin))
                .toList();
    }

    /** A share of corrections falls when corrections rise, so what is counted among them goes by the minute. */
    static Guard usual(Metric metric, double margin) {
        if (metric instanceof Metric.Counter counter) {
            boolean rate = counter.base() != null && !counter.base().equals(Metrics.CORRECTIONS.name());
            return new Guard(metric, rate ? Stat.RATE : Stat.PER_MINUTE, margin);
        }
        return new Guard(metric, Stat.P95, margin);
    }

    /** As in {@code timeouts.rate}. */
    public String name() {
        return metric.name() + "." + stat.key();
    }

    Optional<Difference> between(Digest before, Digest after) {
        return Difference.between(before, after, metric.name(), stat);
    }
}

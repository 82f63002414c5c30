package dev.lagbench.analysis.stats;

import dev.lagbench.measure.Metric;
import dev.lagbench.results.Catalog;
import dev.lagbench.results.Distribution;
import dev.lagbench.results.Tally;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The few whole numbers for each batch of runs that a {@link Difference} needs. It is small enough to save, so results
 * compare the same way whether they are live or from a file.
 *
 * @param seed null where it does not decide the results, as on the real clock
 * @param runs how many runs each batch holds
 * @param outdated the metrics that an earlier Lagbench, which wrote these results, counted differently
 */
public record Digest(
        @Nullable Long seed,
        List<Long> runs,
        double playerMinutes,
        Map<String, Counts> counters,
        Map<String, Spread> histograms,
        Set<String> outdated) {
    public static final List<Stat> PERCENTILES = List.of(Stat.P50, Stat.P90, Stat.P95, Stat.P99, Stat.P99_9);

    /** A counter's total in each batch. */
    public record Counts(Metric.Counter metric, List<Long> each) {}

    /** A histogram's number of samples and their sum in each batch, in the steps of its unit. */
    public record Spread(
            Metric.Histogram metric, List<Long> counts, List<Long> sums, Map<Stat, Percentile> percentiles) {}

    public static Digest of(Statistics statistics, @Nullable Long seed) {
        List<Tally> batches = statistics.batches();
        Tally pooled = statistics.pooled();
        Map<String, Counts> counters = new LinkedHashMap<>();
        for (Metric.Counter counter : pooled.catalog().counters()) {
            counters.put(counter.name(), new Counts(counter, each(batches, batch -> batch.count(counter.name()))));
        }
        Map<String, Spread> histograms = new LinkedHashMap<>();
        for (Metric.Histogram histogram : pooled.catalog().histograms()) {
            List<Distribution> parts = each(batches, batch -> batch.distribution(histogram.name()));
            Distribution all = pooled.distribution(histogram.name());
            Map<Stat, Percentile> percentiles = new EnumMap<>(Stat.class);
            if (all.count() > 0) {
                PERCENTILES.forEach(stat -> percentiles.put(stat, Percentile.of(all, parts, stat.share())));
            }
            histograms.put(
                    histogram.name(),
                    new Spread(
                            histogram,
                            each(parts, Distribution::count),
                            each(parts, part -> Math.round(part.moment(0, false))),
                            percentiles));
        }
        return new Digest(
                seed,
                each(batches, batch -> (long) batch.runs()),
                pooled.playerMinutes(),
                counters,
                histograms,
                Set.of());
    }

    private static <T, R> List<R> each(List<T> batches, Function<T, R> number) {
        List<R> numbers = new ArrayList<>(batches.size());
        for (T batch : batches) {
            numbers.add(number.apply(batch));
        }
        return numbers;
    }

    public Catalog catalog() {
        List<Metric> metrics = new ArrayList<>();
        counters.values().forEach(counts -> metrics.add(counts.metric()));
        histograms.values().forEach(spread -> metrics.add(spread.metric()));
        return new Catalog(metrics);
    }

    /** Whether each batch met the same chance as its like in the other. */
    public boolean pairsWith(Digest other) {
        return seed != null && seed.equals(other.seed) && runs.equals(other.runs);
    }

    /** Whether the same runs measured the very same, in all that both count alike. */
    public boolean repeats(Digest other) {
        return pairsWith(other)
                && catalog().names().stream()
                        .filter(name -> other.has(name) && countsLike(other, name))
                        .allMatch(name -> totals(name).equals(other.totals(name)));
    }

    private List<List<Long>> totals(String metric) {
        Spread spread = histograms.get(metric);
        Counts counts = counters.get(metric);
        return spread != null
                ? List.of(spread.counts(), spread.sums())
                : counts != null ? List.of(counts.each()) : List.of();
    }

    public boolean has(String metric) {
        return counters.containsKey(metric) || histograms.containsKey(metric);
    }

    boolean countsLike(Digest other, String metric) {
        return outdated.contains(metric) == other.outdated.contains(metric);
    }

    /** A counter's total or a histogram's number of samples; zero where there is no such metric. */
    public double count(String metric) {
        return series(metric, Stat.COUNT).map(Series::sum).orElse(0.0);
    }

    /** In the metric's own unit. Empty where nothing was measured, and for {@code min}, {@code max} and {@code sd}. */
    public OptionalDouble value(String metric, Stat stat) {
        Optional<Percentile> percentile = percentile(metric, stat);
        if (percentile.isPresent()) {
            return OptionalDouble.of((double) percentile.get().value() * scale(metric, stat));
        }
        Optional<Series> series = series(metric, stat);
        return series.isPresent()
                ? OptionalDouble.of(series.get().value() * scale(metric, stat))
                : OptionalDouble.empty();
    }

    /** What turns a {@link #series} or a {@link #percentile} into the metric's own unit. */
    double scale(String metric, Stat stat) {
        if (stat == Stat.COUNT) {
            return totalRuns();
        }
        Spread spread = histograms.get(metric);
        return spread == null ? 1 : 1.0 / spread.metric().unit().steps();
    }

    Optional<Percentile> percentile(String metric, Stat stat) {
        return Optional.ofNullable(histograms.get(metric))
                .map(spread -> spread.percentiles().get(stat));
    }

    /** The sums behind a statistic. For a percentile, they are the samples above it. */
    public Optional<Series> series(String metric, Stat stat) {
        Counts counts = counters.get(metric);
        Spread spread = histograms.get(metric);
        Optional<Series> series = Optional.empty();
        if (counts != null) {
            series = ofCounter(counts, stat);
        } else if (spread != null) {
            series = switch (stat) {
                case COUNT -> Optional.of(Series.of(spread.counts(), runs, 1));
                case MEAN -> Optional.of(Series.of(spread.sums(), spread.counts(), 1));
                default -> percentile(metric, stat).map(at -> Series.of(at.above(), spread.counts(), 1));
            };
        }
        return series.filter(found -> found.base() > 0);
    }

    private Optional<Series> ofCounter(Counts counts, Stat stat) {
        return switch (stat) {
            case COUNT, PER_RUN -> Optional.of(Series.of(counts.each(), runs, 1));
            case PER_MINUTE -> Optional.of(Series.of(counts.each(), runs, playerMinutes / totalRuns()));
            case RATE ->
                Optional.ofNullable(counts.metric().base())
                        .map(counters::get)
                        .map(base -> Series.of(counts.each(), base.each(), 1));
            default -> Optional.empty();
        };
    }

    public int totalRuns() {
        return (int) Math.min(
                Integer.MAX_VALUE, runs.stream().mapToLong(Long::longValue).sum());
    }
}

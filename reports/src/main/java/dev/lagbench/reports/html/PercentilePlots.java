package dev.lagbench.reports.html;

import dev.lagbench.analysis.stats.Digest;
import dev.lagbench.analysis.stats.Stat;
import dev.lagbench.analysis.stats.Statistics;
import dev.lagbench.measure.Metric;
import dev.lagbench.reports.document.Figures;
import dev.lagbench.results.Distribution;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A plot of percentiles for each histogram, with a curve for each of a few series. */
public final class PercentilePlots {
    /** As many as there are colours. */
    public static final int MOST_SERIES = 8;

    public static final String TITLE = "Times and distances";

    public static final String LEAD =
            "Each step to the right is ten times as rare. A curve ends where its samples run out.";

    private static final int POINTS_PER_NINE = 20;
    private static final int MOST_NINES = 4;

    private final List<String> labels = new ArrayList<>();
    private final Map<String, PageData> plots = new LinkedHashMap<>();
    private final Map<String, List<PageData>> curves = new LinkedHashMap<>();
    private final Set<String> watched = new HashSet<>();

    public void add(String label, Statistics statistics) {
        for (Metric.Histogram histogram : statistics.pooled().catalog().histograms()) {
            Distribution all = statistics.pooled().distribution(histogram.name());
            List<Double> nines = new ArrayList<>();
            List<Double> values = new ArrayList<>();
            double last = Math.min(MOST_NINES, StrictMath.log10((double) all.count()));
            // One point past the last sample's own share, so that the curve reaches it.
            for (int i = 0; all.count() > 0 && i <= Math.ceil(last * POINTS_PER_NINE); i++) {
                double nine = (double) i / POINTS_PER_NINE;
                nines.add(nine);
                values.add((double) all.quantile(1 - StrictMath.pow(10, -nine))
                        / histogram.unit().steps());
            }
            curve(histogram, nines, values);
        }
        labels.add(label);
    }

    /** For a saved report, of which a few percentiles are at hand. */
    public void add(String label, Digest digest) {
        for (Digest.Spread spread : digest.histograms().values()) {
            List<Double> nines = new ArrayList<>();
            List<Double> values = new ArrayList<>();
            for (Stat stat : Digest.PERCENTILES) {
                digest.value(spread.metric().name(), stat).ifPresent(value -> {
                    nines.add(-StrictMath.log10(1 - stat.share()));
                    values.add(value);
                });
            }
            curve(spread.metric(), nines, values);
        }
        labels.add(label);
    }

    private void curve(Metric.Histogram histogram, List<Double> nines, List<Double> values) {
        if (nines.isEmpty()) {
            return;
        }
        if (histogram.meaning().watched()) {
            watched.add(histogram.name());
        }
        List<PageData> drawn = curves.computeIfAbsent(histogram.name(), name -> new ArrayList<>());
        drawn.add(new PageData()
                .with("series", labels.size())
                .with("nines", nines)
                .with("values", values));
        plots.putIfAbsent(
                histogram.name(),
                new PageData()
                        .with("name", histogram.name())
                        .with("help", histogram.help())
                        .with("unit", histogram.unit().symbol())
                        .with("summary", "")
                        .with("curves", drawn));
    }

    /** Puts the main figures of these statistics under each plot. */
    public void summarise(Statistics statistics) {
        for (Metric.Histogram histogram : statistics.pooled().catalog().histograms()) {
            PageData plot = plots.get(histogram.name());
            if (plot != null) {
                List<String> figures = new ArrayList<>();
                for (Stat stat : List.of(Stat.P50, Stat.P95, Stat.P99, Stat.MAX)) {
                    figures.add(stat.key() + " " + Figures.of(statistics, histogram, stat));
                }
                figures.add(Figures.counted(statistics.count(histogram), "sample"));
                plot.with("summary", String.join(" · ", figures));
            }
        }
    }

    /** Those that are watched come first. */
    public List<PageData> block() {
        List<PageData> ordered = plots.entrySet().stream()
                .sorted(Comparator.comparing(plot -> !watched.contains(plot.getKey())))
                .map(Map.Entry::getValue)
                .toList();
        return ordered.isEmpty()
                ? List.of()
                : List.of(PageData.block("percentiles").with("labels", labels).with("plots", ordered));
    }
}

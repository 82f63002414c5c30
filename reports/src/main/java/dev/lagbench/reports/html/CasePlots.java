package dev.lagbench.reports.html;

import dev.lagbench.analysis.compare.Measure;
import dev.lagbench.analysis.compare.Variant;
import dev.lagbench.analysis.expect.Expectation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the pages of {@code compare} and {@code tune} share: figures with a value for each case. */
public final class CasePlots {
    /** The most playbacks that a page has. */
    public static final int MOST_PLAYBACKS = 4;

    /** The most figures, each with its interval, that a page's plots hold. */
    private static final int MOST_FIGURES = 2000;

    private static final int MOST_PLOTS = 2;

    /** How to read a plot of trade-offs, after a sentence on what its points are. */
    public static final String LEGEND =
            " An arrow means too few samples for an upper bound, and a dashed line is a limit in expect.";

    private CasePlots() {}

    /** The first measures, as many as fit with so many cases. */
    public static List<Measure> affordable(List<Measure> measures, int cases) {
        return measures.stream()
                .limit(Math.max(2, MOST_FIGURES / Math.max(1, cases)))
                .toList();
    }

    /** As in "timeout 2s". */
    public static String brief(String key, String value) {
        return key.substring(key.lastIndexOf('.') + 1) + " " + value;
    }

    /** A sentence to add where some cases are left out. */
    public static String only(int shown, int cases) {
        return shown < cases ? " This shows " + shown + " of the " + cases + " cases." : "";
    }

    /** One measure in every case, with the limits that {@code expect} puts on all players together. */
    public static <T> PageData column(
            Measure measure, List<T> cases, Function<T, @Nullable PageData> estimate, List<Expectation> lines) {
        List<Double> limits = lines.stream()
                .filter(line -> line.group() == null
                        && new Measure(line.metric(), line.stat()).name().equals(measure.name()))
                .map(Expectation::limit)
                .distinct()
                .toList();
        return column(measure.name(), PlotValues.unit(measure.metric(), measure.stat()), cases, estimate)
                .with("limits", limits);
    }

    static <T> PageData column(String name, String unit, List<T> cases, Function<T, @Nullable PageData> estimate) {
        List<@Nullable PageData> estimates = new ArrayList<>();
        for (T each : cases) {
            estimates.add(estimate.apply(each));
        }
        return new PageData()
                .with("name", name)
                .with("unit", unit)
                .with("limits", List.of())
                .with("estimates", estimates);
    }

    /** Each measure that is paid for with another, as the indexes of the cost and the gain. */
    public static List<List<Integer>> trades(List<Measure> measures) {
        List<List<Integer>> trades = new ArrayList<>();
        for (int gain = 0; gain < measures.size(); gain++) {
            for (int cost = 0; cost < measures.size(); cost++) {
                if (measures.get(gain).costs(measures.get(cost))) {
                    trades.add(List.of(cost, gain));
                }
            }
        }
        return trades;
    }

    public static PageData point(String label, int series, String tone, boolean joined) {
        return new PageData()
                .with("label", label)
                .with("series", series)
                .with("tone", tone)
                .with("joined", joined);
    }

    /** A plot for each of the first pairs of columns. The reader can choose others. */
    public static List<PageData> curves(
            List<String> series, List<PageData> points, List<PageData> columns, List<List<Integer>> pairs) {
        return pairs.isEmpty()
                ? List.of()
                : List.of(PageData.block("curves")
                        .with("series", series)
                        .with("points", points)
                        .with("columns", columns)
                        .with("pairs", pairs.stream().limit(MOST_PLOTS).toList()));
    }

    /** All of the items, or so many spread evenly from the first to the last. */
    public static <T> List<T> spread(List<T> items, int most) {
        return items.size() <= most
                ? items
                : IntStream.range(0, most)
                        .mapToObj(i -> items.get(i * (items.size() - 1) / (most - 1)))
                        .toList();
    }

    /** Takes cases with two varied keys, and for each a mark to put after its figure. */
    public static PageData heat(List<Variant> variants, List<String> marks, List<PageData> columns) {
        List<String> keys = List.copyOf(variants.get(0).settings().keySet());
        List<List<String>> values = variants.stream()
                .map(each -> List.copyOf(each.settings().values()))
                .toList();
        List<String> down = values.stream().map(each -> each.get(0)).distinct().toList();
        List<String> across =
                values.stream().map(each -> each.get(1)).distinct().toList();
        List<PageData> cells = IntStream.range(0, values.size())
                .mapToObj(i -> new PageData()
                        .with("row", down.indexOf(values.get(i).get(0)))
                        .with("column", across.indexOf(values.get(i).get(1)))
                        .with("mark", marks.get(i)))
                .toList();
        return PageData.block("heat")
                .with("down", new PageData().with("key", keys.get(0)).with("values", down))
                .with("across", new PageData().with("key", keys.get(1)).with("values", across))
                .with("cases", cells)
                .with("columns", columns);
    }
}

package dev.lagbench.reports;

import dev.lagbench.choose.Comparison;
import dev.lagbench.choose.Contender;
import dev.lagbench.choose.Measure;
import dev.lagbench.reports.html.CasePlots;
import dev.lagbench.reports.html.HtmlRenderer;
import dev.lagbench.reports.html.PageData;
import dev.lagbench.reports.html.PercentilePlots;
import dev.lagbench.reports.html.PlotValues;
import dev.lagbench.reports.html.RecordingPlots;
import dev.lagbench.reports.html.SettingAxis;
import dev.lagbench.story.Story;
import dev.lagbench.study.Expectation;
import dev.lagbench.study.Report;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code compare.html}. */
public final class ComparePlots {
    private final Comparison comparison;
    private final List<Contender> cases;
    private final List<String> keys;
    private final CompareTables tables;
    private final List<Measure> measures;
    private final List<PageData> columns;

    private ComparePlots(Comparison comparison) {
        this.comparison = comparison;
        this.cases = comparison.cases();
        this.keys = List.copyOf(cases.get(0).variant().settings().keySet());
        this.tables = new CompareTables(comparison);
        this.measures = CasePlots.affordable(
                comparison.shown().stream().map(Comparison.Row::measure).toList(), cases.size());
        List<Expectation> lines = cases.stream()
                .flatMap(each -> each.lines().stream())
                .map(Contender.Line::expectation)
                .toList();
        this.columns = measures.stream()
                .map(measure -> CasePlots.column(measure, cases, each -> estimate(each, measure), lines))
                .toList();
    }

    /** The indexes of those among so many played cases that get a playback. */
    public static List<Integer> playbacks(int played) {
        return CasePlots.spread(IntStream.range(0, played).boxed().toList(), CasePlots.MOST_PLAYBACKS);
    }

    /** Takes, for each case, the run of it that was recorded. */
    public static String of(Comparison comparison, List<Optional<Story>> recorded) {
        return new ComparePlots(comparison).html(recorded);
    }

    private String html(List<Optional<Story>> recorded) {
        String title = CompareSummary.title(comparison);
        HtmlRenderer page = new HtmlRenderer(
                HtmlRenderer.verdict(comparison.passed()),
                comparison.name(),
                title.substring(comparison.name().length() + ": ".length()),
                keys.isEmpty() ? "" : "varying " + String.join(" and ", keys));
        page.section(
                "Trade-offs",
                "Each point is a case, with its 95% intervals. An arrow means too few samples for an upper bound, and a dashed line is a limit in expect."
                        + (cases.stream().allMatch(each -> each.report() instanceof Report)
                                ? ""
                                : " Saved reports are drawn without intervals."),
                curves());
        page.section("Heat map", "The stronger the colour, the higher. ✗ marks a case that fails expect.", heat());
        page.section(
                "Cases",
                comparison.shown().isEmpty() ? CompareSummary.UNMOVED : CompareSummary.CHANCE,
                PlotValues.table(tables.values(Integer.MAX_VALUE, false).get(0)),
                PlotValues.notes(CompareSummary.notes(comparison)),
                comparison.shown().isEmpty()
                        ? List.of()
                        : PlotValues.folded("Every change, with its interval", PlotValues.table(tables.changes(true))));
        playbacks(page, recorded);
        percentiles(page);
        return page.html();
    }

    private static @Nullable PageData estimate(Contender each, Measure measure) {
        return each.report() instanceof Report report
                ? PlotValues.estimate(report.total(), measure.metric(), measure.stat())
                : PlotValues.estimate(measure.of(each), Optional.empty(), measure.metric(), measure.stat());
    }

    /** Cases that differ only in the last key are joined by a line. */
    private List<PageData> curves() {
        List<PageData> all = new ArrayList<>(columns);
        List<List<Integer>> pairs = new ArrayList<>(CasePlots.trades(measures));
        String last = keys.isEmpty() ? "" : keys.get(keys.size() - 1);
        Optional<PageData> setting = SettingAxis.of(
                last, cases.stream().map(each -> each.variant().shown(last)).toList());
        if (setting.isPresent() && !measures.isEmpty()) {
            all.add(setting.get());
            pairs.add(Math.min(1, pairs.size()), List.of(columns.size(), 0));
        } else if (pairs.isEmpty() && measures.size() > 1) {
            pairs.add(List.of(1, 0));
        }
        List<String> families =
                IntStream.range(0, cases.size()).mapToObj(this::family).toList();
        List<String> series = families.stream().distinct().toList();
        boolean coloured = series.size() <= PercentilePlots.MOST_SERIES;
        List<PageData> points = IntStream.range(0, cases.size())
                .mapToObj(i -> CasePlots.point(
                        (coloured && !keys.isEmpty() ? cases.get(i).variant().shown(last) : label(i)) + mark(i),
                        coloured ? series.indexOf(families.get(i)) : 0,
                        "",
                        coloured && setting.isPresent()))
                .toList();
        return CasePlots.curves(coloured ? series : List.of(), points, all, pairs);
    }

    private String family(int index) {
        List<String> parts = named(index);
        return String.join(", ", parts.subList(0, parts.size() - 1));
    }

    private String label(int index) {
        return "#" + (index + 1) + " " + String.join(", ", named(index));
    }

    /** What sets the case apart. */
    private List<String> named(int index) {
        List<String> parts = new ArrayList<>(tables.identity(index));
        for (int i = 0; i < keys.size(); i++) {
            int place = parts.size() - keys.size() + i;
            parts.set(place, CasePlots.brief(keys.get(i), parts.get(place)));
        }
        return parts;
    }

    private String mark(int index) {
        return cases.get(index).passed() ? "" : " ✗";
    }

    private List<PageData> heat() {
        if (keys.size() != 2 || tables.identity(0).size() != 2 || columns.isEmpty()) {
            return List.of();
        }
        return List.of(CasePlots.heat(
                cases.stream().map(Contender::variant).toList(),
                IntStream.range(0, cases.size()).mapToObj(this::mark).toList(),
                columns));
    }

    private void percentiles(HtmlRenderer page) {
        PercentilePlots plots = new PercentilePlots();
        List<Integer> shown =
                CasePlots.spread(IntStream.range(0, cases.size()).boxed().toList(), PercentilePlots.MOST_SERIES);
        for (int index : shown) {
            if (cases.get(index).report() instanceof Report report) {
                plots.add(label(index), report.total());
            } else {
                plots.add(label(index), cases.get(index).digest());
            }
        }
        page.section(
                "How long, how far", PercentilePlots.LEAD + CasePlots.only(shown.size(), cases.size()), plots.block());
    }

    private void playbacks(HtmlRenderer page, List<Optional<Story>> recorded) {
        Map<String, Story> stories = new LinkedHashMap<>();
        for (int i = 0; i < cases.size(); i++) {
            String label = label(i);
            recorded.get(i).ifPresent(story -> stories.put(label, story));
        }
        RecordingPlots.addPlaybacks(page, stories, CasePlots.only(stories.size(), cases.size()));
    }
}

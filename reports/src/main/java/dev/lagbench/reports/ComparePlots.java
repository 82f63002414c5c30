package dev.lagbench.reports;

import dev.lagbench.analysis.compare.ComparedCase;
import dev.lagbench.analysis.compare.Comparison;
import dev.lagbench.analysis.compare.Measure;
import dev.lagbench.analysis.expect.Expectation;
import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.explain.story.Story;
import dev.lagbench.reports.document.Section;
import dev.lagbench.reports.html.CasePlots;
import dev.lagbench.reports.html.PageData;
import dev.lagbench.reports.html.PercentilePlots;
import dev.lagbench.reports.html.PlotValues;
import dev.lagbench.reports.html.RecordingPlots;
import dev.lagbench.reports.html.SettingAxis;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The sections of a comparison that only a page shows. */
public final class ComparePlots {

    private final List<ComparedCase> cases;
    private final List<String> keys;
    private final CompareTables tables;
    private final List<Measure> measures;
    private final List<PageData> columns;

    ComparePlots(Comparison comparison, CompareTables tables) {
        this.cases = comparison.cases();
        this.keys = List.copyOf(cases.get(0).variant().settings().keySet());
        this.tables = tables;
        this.measures = CasePlots.affordable(
                comparison.shown().stream().map(Comparison.Row::measure).toList(), cases.size());
        List<Expectation> lines = cases.stream()
                .flatMap(each -> each.lines().stream())
                .map(ComparedCase.Line::expectation)
                .toList();
        this.columns = measures.stream()
                .map(measure -> CasePlots.column(measure, cases, each -> estimate(each, measure), lines))
                .toList();
    }

    /** The indexes of those among so many played cases that get a playback. */
    public static List<Integer> casesWithPlaybacks(int played) {
        return CasePlots.spread(IntStream.range(0, played).boxed().toList(), CasePlots.MOST_PLAYBACKS);
    }

    Section tradeOffs() {
        boolean allPlayed = cases.stream().allMatch(each -> each.report() instanceof ScenarioReport);
        return Section.of(
                "Trade-offs",
                "Each point is a case, with its 95% intervals." + CasePlots.LEGEND
                        + (allPlayed ? "" : " Saved reports are drawn without intervals."),
                curves());
    }

    Section heatMap() {
        return Section.of("Heat map", "The stronger the colour, the higher. ✗ marks a case that fails expect.", heat());
    }

    private static @Nullable PageData estimate(ComparedCase each, Measure measure) {
        return each.report() instanceof ScenarioReport report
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
                IntStream.range(0, cases.size()).mapToObj(this::processTree).toList();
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

    private String processTree(int index) {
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
                cases.stream().map(ComparedCase::variant).toList(),
                IntStream.range(0, cases.size()).mapToObj(this::mark).toList(),
                columns));
    }

    Section percentiles() {
        PercentilePlots plots = new PercentilePlots();
        List<Integer> shown =
                CasePlots.spread(IntStream.range(0, cases.size()).boxed().toList(), PercentilePlots.MOST_SERIES);
        for (int index : shown) {
            if (cases.get(index).report() instanceof ScenarioReport report) {
                plots.add(label(index), report.total());
            } else {
                plots.add(label(index), cases.get(index).digest());
            }
        }
        return Section.of(
                PercentilePlots.TITLE,
                PercentilePlots.LEAD + CasePlots.only(shown.size(), cases.size()),
                plots.block());
    }

    Section playbacks(List<Optional<Story>> recorded) {
        Map<String, Story> stories = new LinkedHashMap<>();
        for (int i = 0; i < cases.size(); i++) {
            String label = label(i);
            recorded.get(i).ifPresent(story -> stories.put(label, story));
        }
        return RecordingPlots.playbacks(stories, CasePlots.only(stories.size(), cases.size()));
    }
}

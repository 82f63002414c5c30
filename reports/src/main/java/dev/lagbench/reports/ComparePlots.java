package dev.lagbench.reports;

import dev.lagbench.analysis.compare.ComparedCase;
import dev.lagbench.analysis.compare.Comparison;
import dev.lagbench.analysis.compare.Measure;
import dev.lagbench.analysis.compare.Standings.Lead;
import dev.lagbench.analysis.compare.Variant;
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
import dev.lagbench.reports.json.PackedReport;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sections of a comparison that only a page shows. */
public final class ComparePlots {

    private final List<ComparedCase> cases;
    private final List<String> keys;
    private final CompareTables tables;
    private final List<Measure> measures;
    private final Comparison comparison;
    private final List<Lead> leads;
    /** Which part of the cases' identity runs along the plots. Cases that share the other parts form a series. */
    private final int swept;

    ComparePlots(Comparison comparison, CompareTables tables, List<Lead> leads) {
        this.comparison = comparison;
        this.cases = comparison.cases();
        this.keys = List.copyOf(cases.get(0).variant().settings().keySet());
        this.tables = tables;
        this.leads = leads;
        Stream<Measure> others = comparison.shown().stream()
                .map(Comparison.Row::measure)
                .sorted(Comparator.comparing(measure -> !comparison.measuredInAll(measure)));
        this.measures = CasePlots.affordable(
                Stream.concat(leads.stream().map(Lead::measure), others)
                        .distinct()
                        .toList(),
                cases.size());
        this.swept = IntStream.range(0, tables.identity(0).size())
                .boxed()
                .max(Comparator.comparing((Integer part) ->
                                SettingAxis.of(key(part), values(part, all())).isPresent())
                        .thenComparing(part -> keys.contains(key(part)) && !Variant.isChoice(key(part)))
                        .thenComparing(part -> Set.copyOf(values(part, all())).size())
                        .thenComparing(part -> part))
                .orElseThrow();
    }

    private List<Integer> all() {
        return IntStream.range(0, cases.size()).boxed().toList();
    }

    private String key(int part) {
        int index = part - (tables.identity(0).size() - keys.size());
        return index < 0 ? "scenario" : keys.get(index);
    }

    /** As typed, so that a model which lacks the key gets a level line. */
    private List<String> values(int part, List<Integer> shown) {
        String key = key(part);
        return shown.stream()
                .map(index -> cases.get(index).variant())
                .map(variant -> variant.settings().getOrDefault(key, variant.source()))
                .toList();
    }

    private List<PageData> columns(List<Integer> shown) {
        List<ComparedCase> some = shown.stream().map(cases::get).toList();
        List<Expectation> lines = some.stream()
                .flatMap(each -> each.lines().stream())
                .map(ComparedCase.Line::expectation)
                .toList();
        return measures.stream()
                .map(measure -> CasePlots.column(measure, some, each -> estimate(each, measure), lines))
                .toList();
    }

    /** The indexes of those among so many played cases that get a playback. */
    public static List<Integer> casesWithPlaybacks(int played) {
        return CasePlots.spread(IntStream.range(0, played).boxed().toList(), CasePlots.MOST_PLAYBACKS);
    }

    Section tradeOffs() {
        boolean allPlayed = cases.stream().noneMatch(each -> each.report() instanceof Map<?, ?>);
        List<String> series = series();
        List<Integer> shown =
                all().stream().filter(index -> series.contains(family(index))).toList();
        return Section.of(
                "Trade-offs",
                "Each point is a case, with its 95% intervals." + CasePlots.LEGEND
                        + (allPlayed ? "" : " Saved reports are drawn without intervals.")
                        + CasePlots.only(shown.size(), cases.size()),
                curves(series, shown));
    }

    Section heatMap() {
        return Section.of("Heat map", "The stronger the colour, the higher. ✗ marks a case that fails expect.", heat());
    }

    /** Keeps a played case whole only if its percentiles will be drawn, so that a thousand fit a small heap. */
    public static ComparedCase kept(Variant variant, ScenarioReport report, int place, int cases) {
        ComparedCase whole = ComparedCase.of(variant, report);
        List<Integer> drawn = CasePlots.spread(IntStream.range(0, cases).boxed().toList(), PercentilePlots.MOST_SERIES);
        return drawn.contains(place) ? whole : whole.withReport(new PackedReport(report));
    }

    private static @Nullable PageData estimate(ComparedCase each, Measure measure) {
        Optional<PackedReport.Estimate> known =
                each.report() instanceof PackedReport packed ? packed.estimate(measure) : Optional.empty();
        if (known.isPresent()) {
            return PlotValues.estimate(known.get().value(), known.get().interval(), measure.metric(), measure.stat());
        }
        return each.report() instanceof ScenarioReport report
                ? PlotValues.estimate(report.total(), measure.metric(), measure.stat())
                : PlotValues.estimate(measure.of(each), Optional.empty(), measure.metric(), measure.stat());
    }

    /** As many series as there are colours, among them those that the answer names. */
    private List<String> series() {
        List<String> families = all().stream().map(this::family).distinct().toList();
        Set<String> kept = leads.stream()
                .limit(3)
                .map(lead -> family(lead.best().get(0).get(0)))
                .collect(Collectors.toCollection(HashSet::new));
        kept.addAll(CasePlots.spread(
                families.stream().filter(each -> !kept.contains(each)).toList(),
                PercentilePlots.MOST_SERIES - kept.size()));
        return families.stream().filter(kept::contains).toList();
    }

    private List<PageData> curves(List<String> series, List<Integer> shown) {
        if (measures.isEmpty()) {
            return List.of();
        }
        List<String> values = values(swept, shown);
        Optional<PageData> numbers = SettingAxis.of(key(swept), values);
        List<PageData> columns = new ArrayList<>(columns(shown));
        columns.add(numbers.orElseGet(() -> SettingAxis.named(key(swept), values)));
        List<PageData> points = IntStream.range(0, shown.size())
                .mapToObj(i -> CasePlots.point(
                        values.get(i) + mark(shown.get(i)),
                        series.indexOf(family(shown.get(i))),
                        "",
                        numbers.isPresent() || series.size() > 1))
                .toList();
        return CasePlots.curves(series, points, columns, pairs());
    }

    /** The first measure across the sweep; then, for one series, a trade that every case has, or else the next measure. */
    private List<List<Integer>> pairs() {
        int setting = measures.size();
        List<List<Integer>> pairs = new ArrayList<>(List.of(List.of(setting, 0)));
        if (Set.copyOf(values(swept, all())).size() == cases.size()) {
            CasePlots.trades(measures).stream()
                    .filter(pair -> pair.stream().map(measures::get).allMatch(comparison::measuredInAll))
                    .forEach(pairs::add);
        }
        if (measures.size() > 1 && comparison.measuredInAll(measures.get(1))) {
            pairs.add(List.of(setting, 1));
        }
        return pairs;
    }

    private String family(int index) {
        List<String> parts = new ArrayList<>(tables.briefIdentity(index));
        parts.remove(swept);
        return String.join(", ", parts);
    }

    private String label(int index) {
        return "#" + (index + 1) + " " + String.join(", ", tables.briefIdentity(index));
    }

    private String mark(int index) {
        return cases.get(index).passed() ? "" : " ✗";
    }

    private List<PageData> heat() {
        if (keys.size() != 2 || tables.identity(0).size() != 2 || measures.isEmpty()) {
            return List.of();
        }
        return List.of(CasePlots.heat(
                cases.stream().map(ComparedCase::variant).toList(),
                IntStream.range(0, cases.size()).mapToObj(this::mark).toList(),
                columns(all())));
    }

    Section percentiles() {
        PercentilePlots plots = new PercentilePlots();
        List<Integer> shown = CasePlots.spread(all(), PercentilePlots.MOST_SERIES);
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

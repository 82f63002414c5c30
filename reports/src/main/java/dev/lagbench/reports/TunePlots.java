package dev.lagbench.reports;

import dev.lagbench.analysis.compare.Measure;
import dev.lagbench.analysis.expect.Expectation;
import dev.lagbench.analysis.expect.Judgement;
import dev.lagbench.analysis.tune.Trial;
import dev.lagbench.analysis.tune.TuneAnswer;
import dev.lagbench.analysis.tune.Tuning;
import dev.lagbench.explain.story.Story;
import dev.lagbench.reports.document.Cell.Tone;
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
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sections of a tuning that only a page shows. */
public final class TunePlots {
    /** Records a run of one trial of the answer with this index, from 0. */
    public interface TrialRecorder {
        Story record(int answer, Trial trial, int run);
    }

    /** A trial, and the index of its answer. */
    private record AnswerTrial(int answer, Trial trial) {}

    private final String key;
    private final List<TuneAnswer> answers;
    private final boolean alone;
    /** The indexes of the answers that were tuned. */
    private final List<Integer> tuned = new ArrayList<>();

    TunePlots(String key, List<TuneAnswer> answers) {
        this.key = key;
        this.answers = answers;
        this.alone = answers.get(0).variant().settings().isEmpty();
        for (int i = 0; i < answers.size(); i++) {
            if (answers.get(i).tuning().isPresent()) {
                tuned.add(i);
            }
        }
    }

    List<Section> sections(TrialRecorder recorder) {
        PercentilePlots percentiles = new PercentilePlots();
        notable(PercentilePlots.MOST_SERIES)
                .forEach(each ->
                        percentiles.add(label(each), each.trial().report().total()));
        String colours = alone
                ? " Green holds, amber is not proven and red fails."
                : CasePlots.only(Math.min(PercentilePlots.MOST_SERIES, tuned.size()), tuned.size());
        return List.of(
                Section.of("Heat map", "The stronger the colour, the higher.", heat()),
                Section.of(
                        "Trade-offs",
                        "Each point is a value that was tried, with its 95% intervals. A ring marks an answer."
                                + CasePlots.LEGEND + colours,
                        curves()),
                playbacks(recorder),
                Section.of(PercentilePlots.TITLE, PercentilePlots.LEAD, percentiles.block()));
    }

    private Tuning tuning(int answer) {
        return answers.get(answer).tuning().orElseThrow();
    }

    private List<PageData> heat() {
        if (answers.get(0).variant().settings().size() != 2) {
            return List.of();
        }
        List<Optional<String>> found = answers.stream()
                .map(answer -> answer.tuning()
                        .filter(Tuning::found)
                        .map(tuning -> tuning.best().value()))
                .toList();
        return SettingAxis.withGaps(key, found).stream()
                .map(column -> CasePlots.heat(
                        answers.stream().map(TuneAnswer::variant).toList(),
                        answers.stream()
                                .map(answer -> answer.passed() ? "" : "✗")
                                .toList(),
                        List.of(column)))
                .toList();
    }

    private List<PageData> curves() {
        List<Integer> shown = CasePlots.spread(tuned, PercentilePlots.MOST_SERIES);
        List<AnswerTrial> trials = shown.stream()
                .flatMap(i -> plotted(tuning(i)).map(trial -> new AnswerTrial(i, trial)))
                .toList();
        List<Expectation> lines = shown.stream()
                .flatMap(i -> Stream.concat(
                        TuneNotes.deciding(tuning(i)).stream(), tuning(i).best().report().expectations().stream()))
                .map(Judgement::expectation)
                .toList();
        Map<String, Measure> named = new LinkedHashMap<>();
        Stream.concat(
                        lines.stream().map(line -> new Measure(line.metric(), line.stat())),
                        Measure.watchedIn(trials.stream()
                                        .map(each -> each.trial()
                                                .report()
                                                .total()
                                                .pooled()
                                                .catalog()))
                                .stream()
                                .filter(measure -> varies(measure, trials)))
                .forEach(measure -> named.putIfAbsent(measure.name(), measure));
        List<Measure> measures = CasePlots.affordable(List.copyOf(named.values()), trials.size());
        List<PageData> columns = new ArrayList<>();
        measures.forEach(
                measure -> columns.add(CasePlots.column(measure, trials, each -> estimate(each, measure), lines)));
        List<List<Integer>> pairs = new ArrayList<>(CasePlots.trades(measures));
        SettingAxis.of(
                        TunedValue.axis(
                                key, trials.stream().map(AnswerTrial::trial).toList()),
                        trials.stream().map(each -> each.trial().value()).toList())
                .ifPresent(setting -> {
                    pairs.add(0, List.of(columns.size(), 0));
                    columns.add(setting);
                });
        List<PageData> points = trials.stream()
                .map(each -> CasePlots.point(
                                each.trial().value(),
                                shown.indexOf(each.answer()),
                                alone ? tone(each.trial()) : "",
                                true)
                        .with("ringed", each.trial().fresh()))
                .toList();
        return measures.isEmpty()
                ? List.of()
                : CasePlots.curves(shown.stream().map(this::settings).toList(), points, columns, pairs);
    }

    /** The values of the search, with the answer as it was confirmed: the search may never have tried that value. */
    private static Stream<Trial> plotted(Tuning tuning) {
        SortedMap<Integer, Trial> byPlace = new TreeMap<>();
        tuning.trials().stream().filter(trial -> !trial.fresh()).forEach(trial -> byPlace.put(trial.place(), trial));
        if (tuning.found()) {
            byPlace.put(tuning.best().place(), tuning.best());
        }
        return byPlace.values().stream();
    }

    private static @Nullable PageData estimate(AnswerTrial tried, Measure measure) {
        return PlotValues.estimate(tried.trial().report().total(), measure.metric(), measure.stat());
    }

    private static boolean varies(Measure measure, List<AnswerTrial> trials) {
        return trials.stream()
                        .map(each -> each.trial().report().total())
                        .filter(total -> total.pooled().catalog().has(measure.metric()))
                        .map(total -> total.value(measure.metric(), measure.stat()))
                        .distinct()
                        .count()
                > 1;
    }

    private static String tone(Trial trial) {
        return PageData.nameOf(
                switch (trial.verdict()) {
                    case HOLDS -> Tone.GOOD;
                    case UNDECIDED -> Tone.DOUBTFUL;
                    case FAILS -> Tone.BAD;
                });
    }

    /** With one case, values from both ends of the search and its answer; with several, each one's answer. */
    private List<AnswerTrial> notable(int most) {
        if (!alone) {
            return CasePlots.spread(tuned, most).stream()
                    .map(i -> new AnswerTrial(i, tuning(i).best()))
                    .toList();
        }
        Trial best = tuning(0).best();
        List<Trial> searched =
                tuning(0).trials().stream().filter(trial -> !trial.fresh()).toList();
        Trial chosen = searched.stream()
                .filter(trial -> trial.place() == best.place())
                .findFirst()
                .orElse(best);
        Map<Integer, AnswerTrial> byPlace = new LinkedHashMap<>();
        Stream.of(searched.get(0), chosen, searched.get(searched.size() - 1))
                .forEach(trial -> byPlace.putIfAbsent(trial.place(), new AnswerTrial(0, trial)));
        return List.copyOf(byPlace.values());
    }

    /** All show the worst run of the first, so that they meet the same presses and stalls where they share a seed. */
    private Section playbacks(TrialRecorder recorder) {
        List<AnswerTrial> shown = notable(CasePlots.MOST_PLAYBACKS);
        Map<String, Story> stories = new LinkedHashMap<>();
        shown.forEach(each -> stories.put(
                label(each),
                recorder.record(
                        each.answer(),
                        each.trial(),
                        Math.min(
                                each.trial().report().runs(),
                                shown.get(0).trial().report().worst().overall().run()))));
        return RecordingPlots.playbacks(stories, alone ? "" : CasePlots.only(shown.size(), tuned.size()));
    }

    private String settings(int answer) {
        return answers.get(answer).variant().settings().entrySet().stream()
                .map(each -> CasePlots.brief(each.getKey(), each.getValue()))
                .collect(Collectors.joining(", "));
    }

    private String label(AnswerTrial tried) {
        return (alone ? "" : settings(tried.answer()) + ": ") + key + "="
                + tried.trial().value();
    }
}

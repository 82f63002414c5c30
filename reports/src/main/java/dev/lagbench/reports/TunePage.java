package dev.lagbench.reports;

import dev.lagbench.choose.Answer;
import dev.lagbench.choose.Measure;
import dev.lagbench.choose.Trial;
import dev.lagbench.choose.Tuning;
import dev.lagbench.reports.Cell.Tone;
import dev.lagbench.story.Story;
import dev.lagbench.study.Expectation;
import dev.lagbench.study.Judgement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code tune.html}. */
public final class TunePage {
    /** Records a run of one trial of the answer with this index, from 0. */
    public interface Recorder {
        Story record(int answer, Trial trial, int run);
    }

    /** A trial, and the index of its answer. */
    private record Tried(int answer, Trial trial) {}

    private final String key;
    private final List<Answer> answers;
    private final boolean alone;
    /** The indexes of the answers that were tuned. */
    private final List<Integer> tuned = new ArrayList<>();

    private TunePage(String key, List<Answer> answers) {
        this.key = key;
        this.answers = answers;
        this.alone = answers.get(0).variant().settings().isEmpty();
        for (int i = 0; i < answers.size(); i++) {
            if (answers.get(i).tuning().isPresent()) {
                tuned.add(i);
            }
        }
    }

    public static String of(String name, String key, boolean highest, List<Answer> answers, Recorder recorder) {
        TunePage tune = new TunePage(key, answers);
        String goal = TuneSummary.goal(key, highest);
        Page page = tune.alone ? tune.oneAnswer(name, goal) : tune.manyAnswers(name, goal);
        page.section(
                "Trade-offs",
                "Each point is a value that was tried, with its 95% intervals. An arrow means too few samples for an upper bound, and a dashed line is a limit in expect."
                        + (tune.alone
                                ? " Green holds, amber is not proven and red fails."
                                : Cases.only(
                                        Math.min(PercentilePlots.MOST_SERIES, tune.tuned.size()), tune.tuned.size())),
                tune.curves());
        tune.playbacks(page, recorder);
        PercentilePlots plots = new PercentilePlots();
        tune.notable(PercentilePlots.MOST_SERIES)
                .forEach(each ->
                        plots.add(tune.label(each), each.trial().report().total()));
        page.section("How long, how far", PercentilePlots.LEAD, plots.block());
        return page.html();
    }

    private Tuning tuning(int answer) {
        return answers.get(answer).tuning().orElseThrow();
    }

    private Page oneAnswer(String name, String goal) {
        Tuning tuning = tuning(0);
        Page page = new Page(
                TuneSummary.verdict(tuning), name, TuneSummary.outcome(key, goal, tuning), TuneSummary.grounds(tuning));
        page.section(
                "At " + tuning.best().value(),
                "",
                Blocks.expectations(tuning.best().report().expectations()),
                Blocks.notes(TuneSummary.notes(key, tuning).rows()),
                Blocks.folded("Every value tried", Blocks.table(TuneSummary.tried(tuning))));
        return page;
    }

    private Page manyAnswers(String name, String goal) {
        long found = tuned.stream().filter(i -> tuning(i).found()).count();
        Page page = new Page(
                Page.verdict(answers.stream().allMatch(Answer::passed)),
                name,
                "the " + goal + " was found in " + found + " of " + Figures.counted(tuned.size(), "case"),
                "");
        page.section(
                "Answers",
                "",
                Blocks.table(TuneSummary.cases(goal, answers)),
                Blocks.notes(TuneSummary.notes(key, answers).rows()));
        page.section("Heat map", "The stronger the colour, the higher.", heat());
        return page;
    }

    private List<Json> heat() {
        if (answers.get(0).variant().settings().size() != 2) {
            return List.of();
        }
        List<Optional<String>> found = answers.stream()
                .map(answer -> answer.tuning()
                        .filter(Tuning::found)
                        .map(tuning -> tuning.best().value()))
                .toList();
        return SettingAxis.withGaps(key, found).stream()
                .map(column -> Cases.heat(
                        answers.stream().map(Answer::variant).toList(),
                        answers.stream()
                                .map(answer -> answer.passed() ? "" : "✗")
                                .toList(),
                        List.of(column)))
                .toList();
    }

    private List<Json> curves() {
        List<Integer> shown = Cases.spread(tuned, PercentilePlots.MOST_SERIES);
        List<Tried> trials = shown.stream()
                .flatMap(i -> tuning(i).trials().stream()
                        .filter(trial -> !trial.fresh())
                        .map(trial -> new Tried(i, trial)))
                .toList();
        List<Expectation> lines = shown.stream()
                .flatMap(i -> tuning(i).best().report().expectations().stream())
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
        List<Measure> measures = Cases.affordable(List.copyOf(named.values()), trials.size());
        List<Json> columns = new ArrayList<>();
        measures.forEach(measure -> columns.add(Cases.column(measure, trials, each -> estimate(each, measure), lines)));
        List<List<Integer>> pairs = new ArrayList<>(Cases.trades(measures));
        SettingAxis.of(key, trials.stream().map(each -> each.trial().value()).toList())
                .ifPresent(setting -> {
                    pairs.add(0, List.of(columns.size(), 0));
                    columns.add(setting);
                });
        List<Json> points = trials.stream()
                .map(each -> Cases.point(
                        each.trial().value(), shown.indexOf(each.answer()), alone ? tone(each.trial()) : "", true))
                .toList();
        return measures.isEmpty()
                ? List.of()
                : Cases.curves(shown.stream().map(this::settings).toList(), points, columns, pairs);
    }

    private static @Nullable Json estimate(Tried tried, Measure measure) {
        return Blocks.estimate(tried.trial().report().total(), measure.metric(), measure.stat());
    }

    private static boolean varies(Measure measure, List<Tried> trials) {
        return trials.stream()
                        .map(each -> each.trial().report().total())
                        .filter(total -> total.pooled().catalog().has(measure.metric()))
                        .map(total -> total.value(measure.metric(), measure.stat()))
                        .distinct()
                        .count()
                > 1;
    }

    private static String tone(Trial trial) {
        return Json.nameOf(
                switch (trial.verdict()) {
                    case HOLDS -> Tone.GOOD;
                    case UNDECIDED -> Tone.DOUBTFUL;
                    case FAILS -> Tone.BAD;
                });
    }

    /** With one case, values from both ends of the search and its answer; with several, each one's answer. */
    private List<Tried> notable(int most) {
        if (!alone) {
            return Cases.spread(tuned, most).stream()
                    .map(i -> new Tried(i, tuning(i).best()))
                    .toList();
        }
        Trial best = tuning(0).best();
        List<Trial> searched =
                tuning(0).trials().stream().filter(trial -> !trial.fresh()).toList();
        Trial chosen = searched.stream()
                .filter(trial -> trial.place() == best.place())
                .findFirst()
                .orElse(best);
        Map<Integer, Tried> byPlace = new LinkedHashMap<>();
        Stream.of(searched.get(0), chosen, searched.get(searched.size() - 1))
                .forEach(trial -> byPlace.putIfAbsent(trial.place(), new Tried(0, trial)));
        return List.copyOf(byPlace.values());
    }

    /** All show the worst run of the first, so that they meet the same presses and stalls where they share a seed. */
    private void playbacks(Page page, Recorder recorder) {
        List<Tried> shown = notable(Cases.MOST_PLAYBACKS);
        Map<String, Story> stories = new LinkedHashMap<>();
        shown.forEach(each -> stories.put(
                label(each),
                recorder.record(
                        each.answer(),
                        each.trial(),
                        Math.min(
                                each.trial().report().runs(),
                                shown.get(0).trial().report().worst().overall().run()))));
        StoryBlocks.addPlaybacks(page, stories, alone ? "" : Cases.only(shown.size(), tuned.size()));
    }

    private String settings(int answer) {
        return answers.get(answer).variant().settings().entrySet().stream()
                .map(each -> Cases.brief(each.getKey(), each.getValue()))
                .collect(Collectors.joining(", "));
    }

    private String label(Tried tried) {
        return (alone ? "" : settings(tried.answer()) + ": ") + key + "="
                + tried.trial().value();
    }
}

package dev.lagbench.analysis.tune;

import dev.lagbench.analysis.expect.Expectation;
import dev.lagbench.analysis.expect.Experiment;
import dev.lagbench.analysis.expect.Judgement;
import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.exec.Warnings;
import dev.lagbench.results.Results;
import dev.lagbench.scenario.ProgramModel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Finds how far a value can go from the good end of its range while {@code expect} stays proven. It scans the range, bisects where the verdict or
 * its reason changes, and confirms the answer on a seed that played no part in choosing it.
 */
public final class Tuner {
    /** By default, a value may get this many times the scenario's runs. */
    public static final int MOST_GROWTH = 64;

    private static final int MOST_RUNS = 1_000_000;
    private static final int SEARCHING_GROWTH = 2;

    /** Each look is a chance of a lucky proof, so the confirmation takes few. */
    private static final int CONFIRMING_GROWTH = 4;

    private static final int SCANNED = 12;

    /** If a value this many places past the answer may hold too, the answer is not near the edge. It is about a fifth. */
    private static final int NEAR = 30;

    /** The scenario under test. */
    public interface Subject {
        Experiment load(String value, long seed, int runs);

        /** Plays the experiment's runs from this one, numbered from 1, to its last. */
        Results play(Experiment experiment, int firstRun);
    }

    private final Subject subject;
    private final List<String> values;
    private final boolean highest;
    private final long seed;
    private final Set<String> patternsSeen = new HashSet<>();
    private final int firstRuns;
    private final int mostRuns;
    private final Optional<String> total;
    private final TreeMap<Integer, Trial> searched = new TreeMap<>();
    private final List<Trial> confirmations = new ArrayList<>();

    /**
     * @param start gives the seed, and the runs that each value starts with
     * @param ascending the values that may be tried
     */
    public Tuner(Subject subject, Experiment start, List<String> ascending, boolean highest, OptionalInt maxRuns) {
        this.subject = subject;
        this.highest = highest;
        this.values = new ArrayList<>(ascending);
        if (highest) {
            Collections.reverse(values);
        }
        this.seed = start.scenario().seed();
        this.total = start.expectations().stream()
                .filter(Trial::isTotal)
                .map(Expectation::rule)
                .findFirst();
        int runs = start.scenario().runs();
        this.mostRuns = total.isPresent() ? runs : maxRuns.orElse(Math.min(MOST_RUNS, runs * MOST_GROWTH));
        this.firstRuns = Math.min(runs, mostRuns);
        // Too much work is refused now, not midway.
        subject.load(ascending.get(ascending.size() - 1), seed, mostRuns);
    }

    public Tuning tune() {
        Optional<Trial> edge = edge();
        Optional<Trial> answer = edge.flatMap(this::confirm);
        Optional<Trial> further = answer.flatMap(this::unprovenFarPast);
        List<Trial> trials = new ArrayList<>((highest ? searched.descendingMap() : searched).values());
        trials.addAll(confirmations);
        if (answer.isPresent()) {
            Tuning.Outcome outcome = further.isEmpty() ? Tuning.Outcome.FOUND : Tuning.Outcome.TOO_FEW_RUNS;
            return new Tuning(outcome, answer.get(), further, trials, mostRuns, total);
        }
        // A value that the search proved and a fresh seed did not is shown as the fresh seed saw it.
        Trial best = (confirmations.isEmpty() ? searched.values() : confirmations)
                .stream()
                        .min(Comparator.comparing(Trial::verdict)
                                .thenComparingInt(trial -> trial.obstacles().size())
                                .thenComparingDouble(Trial::miss))
                        .orElseThrow();
        boolean hopeless = edge.isEmpty() && best.verdict() == Trial.Verdict.FAILS;
        return new Tuning(
                hopeless ? Tuning.Outcome.UNREACHABLE : Tuning.Outcome.TOO_FEW_RUNS,
                best,
                Optional.empty(),
                trials,
                mostRuns,
                total);
    }

    /** Of the stretches of values that hold, the one nearest the good end has the edge. */
    private Optional<Trial> edge() {
        int last = values.size() - 1;
        int[] scan = IntStream.rangeClosed(0, SCANNED)
                .map(i -> i * last / SCANNED)
                .distinct()
                .toArray();
        Optional<Trial> edge = Optional.of(at(0)).filter(Trial::holds);
        boolean holding = edge.isPresent();
        for (int i = 1; i < scan.length; i++) {
            if (holding) {
                holding = glanceAt(scan[i]).verdict() != Trial.Verdict.FAILS;
                continue;
            }
            Trial failure = at(scan[i - 1]);
            Optional<Trial> next = firstBetween(failure, at(scan[i]));
            holding = next.isPresent() && at(scan[i]).verdict() != Trial.Verdict.FAILS;
            if (next.isPresent() && !(edge.isPresent() && isWindow(edge.get(), failure, next.get()))) {
                edge = next;
            }
        }
        return edge;
    }

    /** Within a stretch that holds, only a failure is news, so a value that passes needs no more runs. */
    private Trial glanceAt(int place) {
        Trial brief = play(place, seed, firstRuns);
        if (brief.report().passed() || brief.verdict() == Trial.Verdict.FAILS) {
            searched.put(place, brief);
        }
        return at(place);
    }

    /**
     * Whether an edge opens a window between two different limits, past which values hold only because the fault whose
     * size failed has become too rare to meet. Where samples run out is no edge.
     */
    private boolean isWindow(Trial edge, Trial failure, Trial beyond) {
        Map.Entry<Integer, Trial> shortOfIt = searched.lowerEntry(edge.place());
        List<List<Object>> unsampled = beyond.report().expectations().stream()
                .filter(line -> line.value().isEmpty())
                .map(Tuner::reason)
                .toList();
        return (shortOfIt == null || !missAlike(shortOfIt.getValue(), failure))
                && failure.obstacles().stream().map(Tuner::reason).allMatch(unsampled::contains);
    }

    /** A value well past the answer that passes but could not be proven. */
    private Optional<Trial> unprovenFarPast(Trial answer) {
        int place = answer.place() - NEAR;
        return place < 0
                        || !searched.subMap(place, answer.place()).values().stream()
                                .allMatch(trial -> trial.report().passed())
                ? Optional.empty()
                : Optional.of(at(place)).filter(trial -> trial.report().passed());
    }

    /**
     * The first value after {@code near}, which does not hold, up to {@code far}. Two values that miss for different
     * reasons, one too short and one too long, may have a window between them.
     */
    private Optional<Trial> firstBetween(Trial near, Trial far) {
        if (!far.holds() && missAlike(near, far)) {
            return Optional.empty();
        }
        if (far.place() - near.place() == 1) {
            return Optional.of(far).filter(Trial::holds);
        }
        Trial middle = at((near.place() + far.place()) / 2);
        return firstBetween(near, middle).or(() -> firstBetween(middle, far));
    }

    private static boolean missAlike(Trial one, Trial other) {
        List<List<Object>> reasons = one.obstacles().stream().map(Tuner::reason).toList();
        return reasons.isEmpty()
                || other.obstacles().isEmpty()
                || other.obstacles().stream().map(Tuner::reason).anyMatch(reasons::contains);
    }

    private static List<Object> reason(Judgement judgement) {
        Expectation line = judgement.expectation();
        return List.of(line.rule(), String.valueOf(line.group()));
    }

    /** The search stops at a value that was only just proven, partly by luck. If that shows, move away from the edge. */
    private Optional<Trial> confirm(Trial edge) {
        int last = values.size() - 1;
        for (int margin = 0; ; margin = Math.max(1, 2 * margin)) {
            int place = Math.min(last, edge.place() + margin);
            Trial trial = play(place, seed + confirmations.size() + 1, mostRuns);
            confirmations.add(trial);
            if (trial.holds() || place == last) {
                return Optional.of(trial).filter(Trial::holds);
            }
        }
    }

    private Trial at(int place) {
        return searched.computeIfAbsent(place, missing -> play(place, seed, mostRuns));
    }

    /** Adds runs until the verdict is clear, or there are {@code most}. */
    private Trial play(int place, long trialSeed, int most) {
        String value = values.get(place);
        Experiment experiment = subject.load(value, trialSeed, firstRuns);
        Results results = subject.play(experiment, 1);
        while (true) {
            int runs = experiment.scenario().runs();
            // A pattern that matched at another value is not mistyped, so here its absence is evidence.
            results.touched().stream()
                    .filter(each -> each.startsWith(ProgramModel.SEEN))
                    .forEach(patternsSeen::add);
            results = results.touching(patternsSeen);
            ScenarioReport report = ScenarioReport.of(experiment, results, Warnings.of(experiment.scenario(), results));
            Trial trial = new Trial(place, value, trialSeed != seed, runs == mostRuns, report);
            // A value that still misses with half of its runs would need a rare second half to be proven.
            boolean hopeless = !trial.fresh() && runs * 2L >= mostRuns && !report.passed();
            if (runs == most || hopeless || trial.verdict() != Trial.Verdict.UNDECIDED) {
                return trial;
            }
            int growth = trial.fresh() ? CONFIRMING_GROWTH : SEARCHING_GROWTH;
            experiment = subject.load(value, trialSeed, Math.min(most, runs * growth));
            results = results.plus(subject.play(experiment, runs + 1));
        }
    }
}

package dev.lagbench.choose;

import dev.lagbench.measure.Results;
import dev.lagbench.run.Warnings;
import dev.lagbench.study.Expectation;
import dev.lagbench.study.Experiment;
import dev.lagbench.study.Judgement;
import dev.lagbench.study.Report;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Finds the first of some values at which {@code expect} is proven. It scans the range, bisects where the verdict or
 * its reason changes, and confirms the answer on a seed that played no part in choosing it.
 */
public final class Tuner {
    /** By default, a value may get this many times the scenario's runs. */
    public static final int MOST_GROWTH = 64;

    private static final int MOST_RUNS = 1_000_000;
    private static final int GROWTH = 4;
    private static final int SCANNED = 12;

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
        int last = values.size() - 1;
        int[] scan = IntStream.rangeClosed(0, SCANNED)
                .map(i -> i * last / SCANNED)
                .distinct()
                .toArray();
        Optional<Trial> edge = Optional.of(at(0)).filter(Trial::holds);
        for (int i = 1; i < scan.length; i++) {
            if (edge.isEmpty()) {
                edge = firstBetween(at(scan[i - 1]), at(scan[i]));
            } else {
                // Past the answer, only a plain failure is news, and that needs no more runs.
                searched.put(scan[i], play(scan[i], seed, firstRuns));
            }
        }
        Optional<Trial> answer = edge.flatMap(this::confirm);
        List<Trial> trials = new ArrayList<>((highest ? searched.descendingMap() : searched).values());
        trials.addAll(confirmations);
        if (answer.isPresent()) {
            return new Tuning(Tuning.Outcome.FOUND, answer.get(), trials, mostRuns, total);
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
                hopeless ? Tuning.Outcome.UNREACHABLE : Tuning.Outcome.TOO_FEW_RUNS, best, trials, mostRuns, total);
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
            Report report = Report.of(experiment, results, Warnings.of(experiment.scenario(), results));
            Trial trial = new Trial(place, value, trialSeed != seed, runs == mostRuns, report);
            if (runs == most || trial.verdict() != Trial.Verdict.UNDECIDED) {
                return trial;
            }
            experiment = subject.load(value, trialSeed, Math.min(most, runs * GROWTH));
            results = results.plus(subject.play(experiment, runs + 1));
        }
    }
}

package dev.lagbench.study;

import dev.lagbench.link.Direction;
import dev.lagbench.measure.Batches;
import dev.lagbench.measure.Results;
import dev.lagbench.measure.Violation;
import dev.lagbench.measure.Worst;
import dev.lagbench.run.Scenario;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * All that the outputs show of one scenario.
 *
 * @param settings every setting with defaults filled in, as maps, lists, text, numbers and flags
 * @param total every player together
 */
public record Report(
        String name,
        long durationNanos,
        long seed,
        Map<String, Object> settings,
        Statistics total,
        List<Group> groups,
        List<Judgement> expectations,
        List<String> warnings,
        List<Violation> violations,
        Worst worst) {

    /**
     * One group of players.
     *
     * @param upAsSet the link from client to server in a few words, such as "delay 75ms, loss 2%"
     */
    public record Group(String name, int players, String upAsSet, String downAsSet, Statistics statistics) {}

    /** Judges what the experiment's runs measured. */
    public static Report of(Experiment experiment, Results results, List<String> warnings) {
        Scenario scenario = experiment.scenario();
        Statistics total = new Statistics(results.total());
        Map<String, Group> groups = new LinkedHashMap<>();
        for (Scenario.Group group : scenario.groups()) {
            Batches batches = Objects.requireNonNull(results.groups().get(group.name()));
            groups.put(
                    group.name(),
                    new Group(
                            group.name(),
                            group.count(),
                            asSet(group, Direction.UP, total.pooled().runs(), scenario),
                            asSet(group, Direction.DOWN, total.pooled().runs(), scenario),
                            new Statistics(batches)));
        }
        List<Judgement> judgements = experiment.expectations().stream()
                .map(line -> Judge.judge(
                        line,
                        line.group() == null
                                ? total
                                : Objects.requireNonNull(groups.get(line.group()))
                                        .statistics()))
                .toList();
        return new Report(
                scenario.name(),
                scenario.durationNanos(),
                scenario.seed(),
                experiment.settings(),
                total,
                List.copyOf(groups.values()),
                judgements,
                warnings,
                results.violations(),
                results.worst());
    }

    private static String asSet(Scenario.Group group, Direction direction, int runs, Scenario scenario) {
        return group.network().describe(direction)
                + group.network()
                        .covered(direction, runs, group.count(), scenario.durationNanos())
                        .map(share -> " ("
                                + new BigDecimal(100 * share + 1e-9)
                                        .round(new MathContext(3, RoundingMode.DOWN))
                                        .stripTrailingZeros()
                                        .toPlainString()
                                + "% covered)")
                        .orElse("");
    }

    /** Whether every expectation and invariant held. */
    public boolean passed() {
        return violations.isEmpty() && expectations.stream().allMatch(Judgement::passed);
    }

    public int runs() {
        return total.pooled().runs();
    }

    /** What it takes to compare these results with others. */
    public Digest digest() {
        return Digest.of(total, seed);
    }
}

package dev.lagbench.analysis.expect;

import dev.lagbench.analysis.stats.Statistics;
import dev.lagbench.exec.Warnings;
import dev.lagbench.link.config.Direction;
import dev.lagbench.measure.Meaning;
import dev.lagbench.measure.Metric;
import dev.lagbench.results.Catalog;
import dev.lagbench.results.Results;
import dev.lagbench.scenario.ProgramModel;
import dev.lagbench.scenario.Registry;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenario.TraceOffsets;
import dev.lagbench.settings.Nanos;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * All that a report needs besides the results. It is plain data, so shards carry it, and merging them takes no
 * scenario, recording or game.
 *
 * @param settings every setting with defaults filled in, as maps, lists, text, numbers and flags
 * @param metrics those of the scenario's catalog
 * @param ownNetcode whether a user's code makes the reports
 * @param workPerRun about what one run costs, in ticks of a built-in game
 */
public record ReportSpec(
        String name,
        Map<String, Object> settings,
        long durationNanos,
        int runs,
        long seed,
        List<Group> groups,
        List<Metric> metrics,
        List<Expectation> expectations,
        List<GatedStatistic> guards,
        boolean ownNetcode,
        boolean repeatable,
        double workPerRun,
        Warnings warnings) {
    // How many times slower a tick is where it crosses to another process.
    private static final int CHILD_GAME = 100;
    private static final int CHILD_NETCODE = 400;

    /** About how many times faster than real time one program plays on the virtual clock. */
    private static final double VIRTUAL_SPEED = 100;

    /** About how many ticks of a built-in game take a second. */
    private static final double TICKS_PER_REAL_SECOND = 4e6;

    /** A {@link ScenarioReport.Group} without its statistics. */
    public record Group(String name, int players, String upAsSet, String downAsSet) {}

    /** For the runs that the scenario asks for. */
    public static ReportSpec of(Experiment experiment) {
        return of(experiment, experiment.scenario().runs());
    }

    static ReportSpec of(Experiment experiment, int runs) {
        Scenario scenario = experiment.scenario();
        return new ReportSpec(
                scenario.name(),
                experiment.settings(),
                scenario.durationNanos(),
                runs,
                scenario.seed(),
                scenario.groups().stream()
                        .map(group -> new Group(
                                group.name(),
                                group.count(),
                                asSet(group, Direction.UP, runs, scenario),
                                asSet(group, Direction.DOWN, runs, scenario)))
                        .toList(),
                scenario.catalog().all(),
                experiment.expectations(),
                experiment.guards(),
                !Registry.MODELS.contains(scenario.model()),
                scenario.repeatable(),
                workPerRun(experiment),
                Warnings.possible(scenario));
    }

    /** About what one run costs, in ticks of a built-in game. */
    public static double workPerRun(Experiment experiment) {
        Scenario scenario = experiment.scenario();

        // Each run also warms up and settles.
        double seconds = (double) scenario.durationNanos() / Nanos.SECOND + 4;
        if (scenario.model() instanceof ProgramModel) {
            double processes = scenario.players() + 1.0;
            return TICKS_PER_REAL_SECOND
                    * (scenario.repeatable() ? processes * (0.1 + seconds / VIRTUAL_SPEED) : seconds);
        }
        return seconds
                * scenario.rules().tickRate()
                * scenario.players()
                * (experiment.inChild("netcode") ? CHILD_NETCODE : experiment.inChild("game") ? CHILD_GAME : 1);
    }

    private static String asSet(Scenario.Group group, Direction direction, int runs, Scenario scenario) {
        return group.network().describe(direction)
                + TraceOffsets.covered(group.network(), direction, runs, group.count(), scenario.durationNanos())
                        .map(share -> " ("
                                + new BigDecimal(100 * share + 1e-9)
                                        .round(new MathContext(3, RoundingMode.DOWN))
                                        .stripTrailingZeros()
                                        .toPlainString()
                                + "% covered)")
                        .orElse("");
    }

    /** Whether these runs would give the same results if they were played again. */
    public boolean repeats(Results results) {
        return repeatable && !results.touched().contains(ProgramModel.NOT_REPEATABLE);
    }

    private Judgement allowingForUnseen(Judgement line, Results results) {
        Expectation rule = line.expectation();
        Optional<Metric> noProgress = metrics.stream()
                .filter(metric ->
                        metric.meaning().role() == Meaning.Role.PROGRESS && warnings.neverSeen(metric, results))
                .findFirst();
        if (noProgress.isPresent()
                && line.passed()
                && rule.isUpperBound()
                && rule.metric().meaning().flatteredByStandstill()) {
            return line.failing("the game did not play: it never printed '"
                    + noProgress.get().name() + "', which shows progress");
        }
        return line.passed() && warnings.neverSeen(rule.metric(), results) ? line.neverSeen() : line;
    }

    public Catalog catalog() {
        return new Catalog(metrics);
    }

    /** Judges what the runs measured. */
    public ScenarioReport report(Results results) {
        return report(results, warnings.given(results));
    }

    ScenarioReport report(Results results, List<String> given) {
        Statistics total = new Statistics(results.total());
        Map<String, ScenarioReport.Group> measured = new LinkedHashMap<>();
        for (Group group : groups) {
            Statistics statistics = groups.size() == 1
                    ? total
                    : new Statistics(Objects.requireNonNull(results.groups().get(group.name)));
            measured.put(
                    group.name,
                    new ScenarioReport.Group(group.name, group.players, group.upAsSet, group.downAsSet, statistics));
        }
        List<Judgement> judgements = Judge.judge(expectations, total, List.copyOf(measured.values())).stream()
                .map(each -> allowingForUnseen(each, results))
                .toList();
        return new ScenarioReport(
                name,
                durationNanos,
                seed,
                repeats(results),
                settings,
                total,
                List.copyOf(measured.values()),
                judgements,
                given,
                results.violations(),
                results.worst());
    }
}

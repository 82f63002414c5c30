import dev.lagbench.analysis.expect.Experiment;
import dev.lagbench.analysis.expect.GatedStatistic;
import dev.lagbench.analysis.expect.ReportSpec;
import dev.lagbench.analysis.gate.Baseline;
import dev.lagbench.analysis.gate.Gate;
import dev.lagbench.analysis.stats.Difference;
import dev.lagbench.analysis.stats.Digest;
import dev.lagbench.analysis.stats.Interval;
import dev.lagbench.analysis.stats.Statistics;
import dev.lagbench.exec.Job;
import dev.lagbench.exec.Runner;
import dev.lagbench.results.Batches;
import dev.lagbench.results.Results;
import dev.lagbench.scenarios.load.Scenarios;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Measures the gate's false alarms and power, and the coverage of its intervals. See docs/validation.md. */
final class Calibration {
    private static final int SUITE = 30;
    private static final int BASELINES = 4;
    private static final int UNCHANGED_TRIALS = 150;
    private static final int WORSE_TRIALS = 60;
    private static final int COVERAGE_SEEDS = 150;
    private static final int COVERAGE_TRIALS = 1000;

    // The ticks are slow only to save time: these have the presses, losses and runs of the defaults.
    private static final String PRESSES = """
            netcode: { model: intent, tick_rate: 5Hz }
            network: { latency: 100ms, jitter: 20ms }
            players: [ { script: [ { press: dash, every: 4s } ] } ]
            """;
    private static final String WALKS = """
            duration: 15s
            game: walker
            netcode: { tick_rate: 20Hz, redundancy: 1 }
            network: { latency: 100ms, jitter: 20ms }
            """;

    /** A scenario, the loss that it has, a worse one to catch, and the metrics whose intervals are checked. */
    private record Kind(String name, String yaml, String usual, String worse, List<String> checked) {}

    private static final List<Kind> KINDS = List.of(
            new Kind("2% to 2.4% loss", PRESSES, "2%", "2.4%", List.of("timeouts", "confirm_time.mean")),
            new Kind("ten timeouts double", PRESSES, "1.68%", "3.39%", List.of("timeouts")),
            new Kind(
                    "bursts double",
                    WALKS,
                    "{rate: 5%, burst: 300ms}",
                    "{rate: 10%, burst: 300ms}",
                    List.of("inputs.lost", "snapshot_age")),
            new Kind(
                    "rare bursts double",
                    WALKS,
                    "{rate: 1%, burst: 1s}",
                    "{rate: 2%, burst: 1s}",
                    List.of("inputs.lost")),
            new Kind(
                    "two groups, loss doubles",
                    WALKS + "players: [ { name: a }, { name: b, network: { stall: 400ms every 40s } } ]",
                    "2%",
                    "4%",
                    List.of("corrections", "snapshot_age")));

    private Calibration() {}

    public static void main(String[] args) {
        System.out.println("On other seeds, as one of " + SUITE + " scenarios");
        KINDS.forEach(Calibration::gate);
        System.out.println("Coverage of a difference's 95% interval over 20 runs: same seed, other seed");
        KINDS.forEach(Calibration::coverage);
    }

    private static void gate(Kind kind) {
        List<Baseline> baselines = IntStream.rangeClosed(1, BASELINES)
                .mapToObj(seed -> gateOf(load(kind, kind.usual, -seed))
                        .update(Optional.empty())
                        .baseline())
                .toList();
        List<Gate.Outcome> unchanged = check(kind, kind.usual, UNCHANGED_TRIALS, baselines);
        List<Gate.Outcome> worse = check(kind, kind.worse, WORSE_TRIALS, baselines);
        System.out.printf(
                Locale.ROOT,
                "  %-26s baseline %6.0f runs; false alarms %d of %d (%.0f runs); caught %d of %d (%.0f runs)%n",
                kind.name,
                baselines.stream().mapToInt(Baseline::runs).average().orElseThrow(),
                unchanged.stream()
                        .filter(found -> found.shortfall().isPresent() || regressed(found))
                        .count(),
                unchanged.size(),
                meanRuns(unchanged),
                worse.stream().filter(Calibration::regressed).count(),
                worse.size(),
                meanRuns(worse));
    }

    private static List<Gate.Outcome> check(Kind kind, String loss, int trials, List<Baseline> baselines) {
        return IntStream.rangeClosed(1, trials)
                .mapToObj(seed -> gateOf(load(kind, loss, seed)).check(Optional.of(baselines.get(seed % BASELINES))))
                .toList();
    }

    private static boolean regressed(Gate.Outcome found) {
        return !found.assessment().orElseThrow().passed();
    }

    private static double meanRuns(List<Gate.Outcome> checks) {
        return checks.stream()
                .mapToInt(found -> found.baseline().runs())
                .average()
                .orElseThrow();
    }

    private static Experiment load(Kind kind, String loss, int seed) {
        return Scenarios.parse(kind.yaml + "\nseed: " + seed, "network.loss=" + loss);
    }

    private static Gate gateOf(Experiment experiment) {
        Gate.Player player = (first, last) -> play(Job.range(experiment.scenario(), first, last));
        return new Gate(
                ReportSpec.of(experiment), play(Job.all(experiment.scenario())), player, SUITE, OptionalInt.empty());
    }

    private static Results play(Job job) {
        return Runner.playAll(List.of(job), Runtime.getRuntime().availableProcessors(), nanos -> {})
                .get(0);
    }

    /** One scenario on many seeds, and all of them pooled, which stands for the truth. */
    private record Played(List<Digest> seeds, Digest pooled) {
        static Played of(Kind kind, String loss) {
            List<Batches> each = IntStream.range(0, COVERAGE_SEEDS)
                    .mapToObj(seed ->
                            play(Job.all(load(kind, loss, seed).scenario())).total())
                    .toList();
            return new Played(
                    IntStream.range(0, COVERAGE_SEEDS)
                            .mapToObj(seed -> Digest.of(new Statistics(each.get(seed)), (long) seed))
                            .toList(),
                    Digest.of(
                            new Statistics(
                                    each.stream().reduce(Batches::plusRuns).orElseThrow()),
                            0L));
        }
    }

    private static void coverage(Kind kind) {
        Played before = Played.of(kind, kind.usual);
        Played after = Played.of(kind, kind.worse);
        for (String checked : kind.checked) {
            GatedStatistic guard =
                    GatedStatistic.parse(checked, 0, before.pooled.catalog()).get(0);
            double truth = difference(before.pooled, after.pooled, guard).change();
            IntPredicate covers = pair -> {
                Digest one = before.seeds.get(pair % COVERAGE_SEEDS);
                Digest other = after.seeds.get((pair + pair / COVERAGE_SEEDS) % COVERAGE_SEEDS);
                Interval interval = difference(one, other, guard).interval(0.95);
                return interval.low() <= truth && truth <= interval.high();
            };
            System.out.printf(
                    Locale.ROOT,
                    "  %-52s%6.1f%%%7.1f%%%n",
                    kind.name + ", " + guard.name(),
                    percent(COVERAGE_SEEDS, covers),
                    percent(COVERAGE_TRIALS, pair -> covers.test(pair + COVERAGE_SEEDS)));
        }
    }

    private static Difference difference(Digest before, Digest after, GatedStatistic guard) {
        return Difference.between(before, after, guard.metric().name(), guard.stat())
                .orElseThrow();
    }

    private static double percent(int trials, IntPredicate happens) {
        return 100.0 * IntStream.range(0, trials).filter(happens).count() / trials;
    }
}

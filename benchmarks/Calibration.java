import dev.lagbench.measure.Batches;
import dev.lagbench.measure.Results;
import dev.lagbench.run.Runner;
import dev.lagbench.scenarios.Scenarios;
import dev.lagbench.study.Baseline;
import dev.lagbench.study.Difference;
import dev.lagbench.study.Digest;
import dev.lagbench.study.Experiment;
import dev.lagbench.study.Guard;
import dev.lagbench.study.Interval;
import dev.lagbench.study.Report;
import dev.lagbench.study.Statistics;
import dev.lagbench.study.SuiteGate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Measures the gate's false alarms and power, and the coverage of its intervals. docs/gate.md gives the method. */
final class Calibration {
    private static final int SEEDS = 150;
    private static final int TRIALS = 1000;
    private static final int SUITE = 30;
    private static final int POWER_SEEDS = 60;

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

    /** A scenario, the setting that it has and a worse one, and the statistics whose intervals are checked. */
    private record Kind(String name, String yaml, String usual, String worse, List<String> checked) {}

    private static final List<Kind> KINDS = List.of(
            new Kind(
                    "common",
                    PRESSES,
                    "network.loss=10%",
                    "network.loss=12%",
                    List.of("timeouts", "confirm_time.mean")),
            new Kind("rare", PRESSES, "network.loss=0.5%", "network.loss=0.6%", List.of("timeouts")),
            new Kind(
                    "bursty",
                    WALKS,
                    "network.loss={rate: 5%, burst: 300ms}",
                    "network.loss={rate: 6%, burst: 300ms}",
                    List.of("inputs.lost", "snapshot_age")),
            new Kind(
                    "rare bursts",
                    WALKS,
                    "network.loss={rate: 1%, burst: 1s}",
                    "network.loss={rate: 1.2%, burst: 1s}",
                    List.of("inputs.lost")),
            new Kind(
                    "two groups",
                    WALKS + "players: [ { name: a }, { name: b, network: { stall: 400ms every 40s } } ]",
                    "network.loss=2%",
                    "network.loss=2.4%",
                    List.of("corrections", "snapshot_age")));

    /** One scenario on many seeds, and all of them pooled, which stands for the truth. */
    private record Played(List<Baseline> seeds, List<Guard> guards, Digest pooled) {}

    private Calibration() {}

    public static void main(String[] args) {
        Random random = new Random(1);
        List<Played> usual =
                KINDS.stream().map(kind -> play(SEEDS, kind.yaml, kind.usual)).toList();
        System.out.println("False alarms with only the seed changed");
        for (int i = 0; i < KINDS.size(); i++) {
            Played played = usual.get(i);
            print(KINDS.get(i).name, share(TRIALS, trial -> fails(List.of(reseeded(played, random)))));
        }
        print(
                "a suite of " + SUITE,
                share(
                        TRIALS,
                        trial -> fails(IntStream.range(0, SUITE)
                                .mapToObj(i -> reseeded(usual.get(i % usual.size()), random))
                                .toList())));
        System.out.println("Coverage of a difference's 95% interval: same seed, other seed");
        for (int i = 0; i < KINDS.size(); i++) {
            Kind kind = KINDS.get(i);
            coverage(kind, usual.get(i), play(SEEDS, kind.yaml, kind.worse));
        }
        System.out.println("Caught, with 20% more loss over 20,000 presses: same seed, other seed");
        power("2%", "2.4%");
        power("5%", "6%");
    }

    private static Played play(int seeds, String yaml, String... settings) {
        List<Baseline> each = new ArrayList<>();
        List<Guard> guards = List.of();
        Batches pooled = null;
        for (int seed = 1; seed <= seeds; seed++) {
            Experiment experiment = Scenarios.parse(yaml + "\nseed: " + seed, settings);
            Results results = new Runner(experiment.scenario())
                    .playAll(Runtime.getRuntime().availableProcessors(), nanos -> {});
            guards = experiment.guards();
            each.add(Baseline.of(Report.of(experiment, results, List.of()), guards));
            pooled = pooled == null ? results.total() : pooled.plusRuns(results.total());
        }
        return new Played(each, guards, Digest.of(new Statistics(pooled), 0));
    }

    private static SuiteGate.Entry reseeded(Played played, Random random) {
        int one = random.nextInt(SEEDS);
        int other = (one + 1 + random.nextInt(SEEDS - 1)) % SEEDS;
        return new SuiteGate.Entry(played.seeds.get(one), played.seeds.get(other), played.guards);
    }

    private static boolean fails(List<SuiteGate.Entry> suite) {
        return SuiteGate.judge(suite).stream()
                .anyMatch(found -> !found.regressions().isEmpty());
    }

    private static void coverage(Kind kind, Played before, Played after) {
        for (String checked : kind.checked) {
            Guard guard = Guard.parse(checked, 0, before.pooled.catalog());
            double truth = difference(before.pooled, after.pooled, guard).change();
            IntPredicate covers = pair -> {
                Interval interval = difference(
                                before.seeds.get(pair % SEEDS).total(),
                                after.seeds.get((pair + pair / SEEDS) % SEEDS).total(),
                                guard)
                        .interval(0.95);
                return interval.low() <= truth && truth <= interval.high();
            };
            print(
                    kind.name + ", " + guard.name(),
                    share(SEEDS, covers),
                    share(TRIALS, pair -> covers.test(pair + SEEDS)));
        }
    }

    private static Difference difference(Digest before, Digest after, Guard guard) {
        return Difference.between(before, after, guard.metric().name(), guard.stat())
                .orElseThrow();
    }

    /** Twenty runs of 4,000s, with a press every 4s. */
    private static void power(String loss, String more) {
        Played before = play(POWER_SEEDS, PRESSES, "duration=4000s", "network.loss=" + loss);
        Played after = play(POWER_SEEDS, PRESSES, "duration=4000s", "network.loss=" + more);
        IntPredicate caught = pair -> fails(List.of(new SuiteGate.Entry(
                before.seeds.get(pair % POWER_SEEDS),
                after.seeds.get((pair + pair / POWER_SEEDS) % POWER_SEEDS),
                after.guards)));
        print(loss + " to " + more, share(POWER_SEEDS, caught), share(TRIALS, pair -> caught.test(pair + POWER_SEEDS)));
    }

    private static double share(int trials, IntPredicate happens) {
        return (double) IntStream.range(0, trials).filter(happens).count() / trials;
    }

    private static void print(String what, double... shares) {
        System.out.printf("  %-40s", what);
        for (double share : shares) {
            System.out.printf(Locale.ROOT, "%8.2f%%", 100 * share);
        }
        System.out.println();
    }
}

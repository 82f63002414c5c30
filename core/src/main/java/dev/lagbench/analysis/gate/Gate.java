package dev.lagbench.analysis.gate;

import dev.lagbench.analysis.expect.ReportSpec;
import dev.lagbench.results.Batches;
import dev.lagbench.results.Results;
import dev.lagbench.results.Violation;
import dev.lagbench.results.WorstRun;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Holds one scenario against its baseline, or makes that baseline. Either way it chooses how many runs to play. */
public final class Gate {
    /** Of a false alarm anywhere in a suite. */
    private static final double CHANCE = 0.01;

    /** The share of it that is kept for the last look. Earlier looks halve the rest in turn. */
    private static final double FOR_LAST_LOOK = 0.75;

    /** A baseline is sized for a suite at least this large, so that it serves as the suite grows. */
    private static final int USUAL_SUITE = 30;

    private static final int GROWTH = 4;

    /** Fewer runs than this tell little of their own spread. */
    private static final int FEWEST_RUNS = 20;

    /** In ticks of a built-in game: what a baseline may spend on catching a small rise. It takes a few seconds. */
    private static final double CHEAP_WORK = 30e6;

    // To catch a doubling it may spend this many times as much, or this many times the scenario's own runs.
    private static final int DEARER_WORK = 10;
    private static final int DEARER_RUNS = 8;

    /** Plays more of a scenario's runs, numbered from 1, with both ends included. */
    public interface Player {
        Results play(int first, int last);
    }

    /**
     * What the gate found.
     *
     * @param baseline sums up every run that was played
     * @param assessment empty where there was no baseline to hold them against
     */
    public record Outcome(
            Baseline baseline,
            WorstRun worst,
            List<Violation> violations,
            Optional<Assessment> assessment,
            Optional<GatePower.Shortfall> shortfall) {}

    private final ReportSpec spec;
    private final Player player;
    private final int scenarios;
    private final OptionalInt maxRuns;
    private Results results;
    private Baseline now;

    /**
     * @param first the results of the scenario's own runs
     * @param scenarios how many the suite has, which share one chance of a false alarm
     */
    public Gate(ReportSpec spec, Results first, Player player, int scenarios, OptionalInt maxRuns) {
        this.spec = spec;
        this.player = player;
        this.scenarios = scenarios;
        this.maxRuns = spec.guards().isEmpty() ? OptionalInt.of(0) : maxRuns;
        this.results = first;
        this.now = Baseline.of(spec, first);
    }

    /** Plays until the answer is plain, or until it has as many runs as the baseline. */
    public Outcome check(Optional<Baseline> stored) {
        if (stored.isEmpty()) {
            return outcome(Optional.empty(), Optional.empty());
        }
        Baseline before = stored.get();
        int last = Math.min(before.runs(), maxRuns.orElse(Math.max(affordableRuns(), runsAsLongAs(before))));
        for (double share = (1 - FOR_LAST_LOOK) / 2; ; share /= 2) {
            boolean over = now.runs() >= last || !results.violations().isEmpty();
            if (over || isPlain(look(before, share), before)) {
                // With the verdict in, the last look's chance names more of what changed.
                GateCheck look = look(before, FOR_LAST_LOOK);
                Assessment found = look.assess();
                boolean open = over && found.passed() && !found.identical();
                return outcome(Optional.of(found), open ? look.shortfall() : Optional.empty());
            }
            int next = Math.max(FEWEST_RUNS, now.runs() * GROWTH);
            playTo(next > last / 2 ? last : next);
        }
    }

    /** A baseline that was allowed more runs is followed, but not by a scenario that has since grown much longer. */
    private int runsAsLongAs(Baseline before) {
        return (int) Math.round(before.total().playerMinutes() / now.total().playerMinutes() * now.runs());
    }

    private boolean isPlain(GateCheck look, Baseline before) {
        Assessment found = look.assess();
        // Identical runs settle it only if no setting changed, and they are enough to have met the usual faults.
        boolean unchanged = found.identical()
                && found.changes().stream().noneMatch(SettingChange::changesPlay)
                && powers(before).allMatch(power -> power.showsIn(now.runs()));
        return unchanged || (now.runs() >= FEWEST_RUNS && (!found.passed() || look.plainlyPasses()));
    }

    /** Plays as many runs as a baseline needs, and says how they differ from the earlier one. */
    public Outcome update(Optional<Baseline> stored) {
        Baseline first = now;
        int most = maxRuns.orElse(affordableRuns());
        while (results.violations().isEmpty() && now.runs() < Math.min(most, wantedRuns())) {
            playTo(Math.min(Math.min(most, wantedRuns()), Math.max(FEWEST_RUNS, now.runs() * GROWTH)));
        }
        now = now.startingWith(first);
        Optional<GatePower.Shortfall> shortfall = powers(now)
                .flatMap(power -> power.shortfall(now.runs(), designedChance()).stream())
                .max(Comparator.comparingInt(GatePower.Shortfall::needed));
        return outcome(stored.map(before -> look(before, FOR_LAST_LOOK).assess()), shortfall);
    }

    private int cheapRuns() {
        return (int) (CHEAP_WORK / spec.workPerRun());
    }

    private int affordableRuns() {
        if (!spec.repeatable()) {
            // Each run costs its whole length, so only --max-runs asks for more.
            return spec.runs();
        }
        return Math.min(GatePower.MOST_RUNS, Math.max(DEARER_WORK * cheapRuns(), DEARER_RUNS * spec.runs()));
    }

    private int wantedRuns() {
        double chance = designedChance();
        int cheap = cheapRuns() / Batches.MOST * Batches.MOST;
        return powers(now)
                .mapToInt(power -> Math.max(
                        power.runsFor(power.requiredRise(), chance),
                        Math.min(cheap, power.runsFor(power.wantedRise(), chance))))
                .max()
                .orElse(FEWEST_RUNS);
    }

    /** The least that one statistic can expect at the last look. */
    private double designedChance() {
        return CHANCE
                / Math.max(USUAL_SUITE, scenarios)
                * FOR_LAST_LOOK
                * (1 - GateCheck.FOR_GROUPS)
                / Math.max(1, spec.guards().size());
    }

    private Stream<GatePower> powers(Baseline baseline) {
        return spec.guards().stream().flatMap(guard -> GatePower.of(guard, baseline.total()).stream());
    }

    /** Pairs show more than further runs do, so an update that has outgrown the earlier baseline may compare its first. */
    private GateCheck look(Baseline before, double share) {
        return new GateCheck(
                before, now.matching(before), spec.guards(), spec.ownNetcode(), CHANCE / scenarios * share);
    }

    private void playTo(int runs) {
        results = results.plus(player.play(now.runs() + 1, runs));
        now = Baseline.of(spec, results);
    }

    private Outcome outcome(Optional<Assessment> assessment, Optional<GatePower.Shortfall> shortfall) {
        return new Outcome(now, results.worst(), results.violations(), assessment, shortfall);
    }
}

package dev.lagbench.analysis.hunt;

import dev.lagbench.chance.Chance;
import dev.lagbench.link.config.Direction;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Range;
import dev.lagbench.sim.PlayerEventTimes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Draws the faults of each trial. They depend on the seed and the trial's number alone. */
final class FaultGenerator {
    private static final List<Fault.Way> WAYS = List.of(Fault.Way.BOTH, Fault.Way.BOTH, Fault.Way.UP, Fault.Way.DOWN);

    private final Scenario scenario;
    private final Bounds bounds;
    private final List<FaultKind> kinds;
    private final boolean aims;
    private final boolean sameDelays;

    /** One that does not aim draws every value uniformly. */
    FaultGenerator(Scenario scenario, Bounds bounds, boolean aims) {
        this.scenario = scenario;
        this.bounds = bounds;
        this.kinds = List.copyOf(bounds.sizes().keySet());
        this.aims = aims;
        this.sameDelays = scenario.groups().stream()
                        .map(group -> List.of(
                                group.network().delayNanos(Direction.UP),
                                group.network().delayNanos(Direction.DOWN)))
                        .distinct()
                        .count()
                == 1;
    }

    List<Fault> faults(long trial) {
        Chance chance = Chance.of(scenario.seed(), 0).split("hunt").split(trial);
        int count = aims && chance.nextBoolean() ? bounds.faults() : 1 + chance.nextInt(bounds.faults());
        List<Fault> faults = new ArrayList<>();
        while (faults.size() < count) {
            // The first player outlasts any shrinking of the crowd, with the same presses.
            int player = aims && chance.nextBoolean() ? 0 : chance.nextInt(scenario.players());
            Fault fault = shape(player, chance);
            long start = aims && chance.nextInt(4) > 0
                    ? aim(fault, player, faults, chance)
                    : chance.nextLong(scenario.durationNanos());
            start = Math.max(0, Math.min(scenario.durationNanos() - 1, start));
            faults.add(fault.startingAt(start - start % FaultKind.STEP));
        }
        faults.sort(Comparator.comparingLong(Fault::at));
        return faults;
    }

    private Fault shape(int player, Chance chance) {
        FaultKind kind = kinds.get(chance.nextInt(kinds.size()));
        // A message between peers crosses only its sender's way up.
        Fault.Way way = kind.directed() && !scenario.model().serverless()
                ? WAYS.get(chance.nextInt(WAYS.size()))
                : Fault.Way.BOTH;
        boolean alone = chance.nextBoolean() || (kind == FaultKind.LATENCY && !sameDelays);
        long size = draw(bounds.size(kind), chance);
        long length = draw(bounds.length(), chance);
        long every = bounds.every().high() > 0 && chance.nextInt(4) == 0
                ? new RoundValues(bounds.every()).at(chance.nextDouble())
                : 0;
        Fault fault = new Fault(
                kind,
                way,
                alone && kind != FaultKind.SERVER_FREEZE ? player + 1 : Fault.EVERYONE,
                0,
                size,
                length,
                every);
        // Repeats that ran together would be one fault, longer than its bound.
        return every > fault.lasts() ? fault : fault.once();
    }

    /** Limits give way at the extremes, and shrinking finds the mildest fault later. */
    private long draw(Range range, Chance chance) {
        return aims && chance.nextInt(3) == 0 ? range.high() : new RoundValues(range).at(chance.nextDouble());
    }

    /** A start at which the fault covers a moment of run 1, or the messages that follow from it. */
    private long aim(Fault fault, int player, List<Fault> earlier, Chance chance) {
        // A line is drawn before a time, so that one rare event gets as many faults as a hundred presses.
        List<List<Long>> lines = new ArrayList<>(PlayerEventTimes.of(scenario, 1, player));
        if (!earlier.isEmpty()) {
            lines.add(earlier.stream().map(other -> other.at() + other.lasts()).toList());
        }
        if (lines.isEmpty()) {
            return chance.nextLong(scenario.durationNanos());
        }
        List<Long> times = lines.get(chance.nextInt(lines.size()));
        long moment = times.get(chance.nextInt(times.size()));
        long tick = Math.round(Nanos.SECOND / scenario.rules().tickRate());
        long underWay = chance.nextLong(
                PlayerEventTimes.groupOf(scenario, player).network().roundTripNanos() + 2 * tick);
        return switch (chance.nextInt(3)) {
            case 0 -> moment - tick;
            case 1 -> moment + underWay - fault.lasts();
            default -> moment + underWay - chance.nextLong(fault.lasts());
        };
    }
}

package dev.lagbench.analysis.hunt;

import dev.lagbench.scenario.Scenario;
import dev.lagbench.settings.Nanos;
import dev.lagbench.sim.PlayerEventTimes;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;

/** Makes the faults fewer, earlier, shorter and milder. */
final class FaultShrinker {
    private static final int MOST_ROUNDS = 6;
    private static final int EARLIER_MOMENTS = 3;

    private final SmallestCase best;

    FaultShrinker(SmallestCase best) {
        this.best = best;
    }

    void shrink() {
        List<Fault> before = List.of();
        for (int round = 0; round < MOST_ROUNDS && !before.equals(best.get().faults()); round++) {
            before = best.get().faults();
            fewer();
            single();
            for (int i = 0; i < best.get().faults().size(); i++) {
                simpler(i);
                shorter(i);
                milder(i);
            }
            if (round == 0) {
                earlier();
            }
        }
    }

    private void fewer() {
        FailingCase all = best.get();
        if (all.faults().size() > 1 && all.faults().stream().anyMatch(fault -> best.offer(all.with(List.of(fault))))) {
            return;
        }
        for (int i = all.faults().size() - 1; i >= 0; i--) {
            best.offer(best.get().without(i));
        }
    }

    /** Faults that only fail together can often give way to a single harsher one. */
    private void single() {
        FailingCase all = best.get();
        for (Fault fault : all.faults()) {
            Fault harshest = fault.sized(all.stage().bounds().size(fault.kind()).high());
            boolean fits = harshest.every() == 0 || harshest.every() > harshest.lasts();
            if (fits && best.get().faults().size() > 1 && !best.offer(all.with(List.of(harshest)))) {
                best.offer(all.with(List.of(harshest.startingAt(all.start()))));
            }
        }
    }

    private Fault fault(int index) {
        return best.get().faults().get(index);
    }

    private boolean offer(int index, Fault other) {
        return best.offer(best.get().with(index, other));
    }

    private void simpler(int index) {
        Scenario scenario = best.get().stage().scenario();
        Fault repeating = fault(index);
        if (repeating.every() > 0) {
            for (int i = 0; i < 32 && repeating.at() + i * repeating.every() < scenario.durationNanos(); i++) {
                if (offer(index, repeating.once().startingAt(repeating.at() + i * repeating.every()))) {
                    break;
                }
            }
        }
        Fault both = fault(index);
        if (both.kind().directed()
                && both.way() == Fault.Way.BOTH
                && !scenario.model().serverless()
                && !offer(index, both.going(Fault.Way.UP))) {
            offer(index, both.going(Fault.Way.DOWN));
        }
    }

    /** From its end, and then from its start. */
    private void shorter(int index) {
        Bounds bounds = best.get().stage().bounds();
        Fault whole = fault(index);
        RoundValues lengths = new RoundValues(
                whole.kind().form == FaultKind.Form.SPELL ? bounds.size(whole.kind()) : bounds.length());
        SmallestCase.lower(0, lengths.rungOf(whole.lasts()), rung -> offer(index, whole.lasting(lengths.value(rung))));
        Fault cut = fault(index);
        SmallestCase.lower(
                0,
                lengths.rungOf(cut.lasts()),
                rung -> offer(
                        index,
                        cut.lasting(lengths.value(rung)).startingAt(cut.at() + cut.lasts() - lengths.value(rung))));
    }

    private void milder(int index) {
        Fault whole = fault(index);
        RoundValues sizes = new RoundValues(best.get().stage().bounds().size(whole.kind()));
        SmallestCase.lower(0, sizes.rungOf(whole.size()), rung -> offer(index, whole.sized(sizes.value(rung))));
    }

    /** Earlier faults need less time. */
    private void earlier() {
        FailingCase now = best.get();
        for (FailingCase moved : placements(now, now.stage().scenario(), playerOf(now))) {
            if (moved.start() < now.start() && best.offer(moved)) {
                return;
            }
        }
    }

    /** From 0. */
    static int playerOf(FailingCase found) {
        return Math.max(0, found.faults().get(0).player() - 1);
    }

    /**
     * The faults at other times, earliest first: at the start of play, or as far from an early moment of their own
     * scenario as they were from a moment of that player in {@code origin}.
     */
    static List<FailingCase> placements(FailingCase found, Scenario origin, int player) {
        TreeSet<Long> shifts = new TreeSet<>(List.of(-found.start(), Nanos.SECOND - found.start()));
        List<List<Long>> was = PlayerEventTimes.of(origin, 1, player);
        List<List<Long>> now = PlayerEventTimes.of(found.stage().scenario(), 1, playerOf(found));
        for (int line = 0; line < Math.min(was.size(), now.size()); line++) {
            long nearest =
                    Collections.min(was.get(line), Comparator.comparingLong(time -> Math.abs(time - found.start())));
            now.get(line).stream()
                    .limit(EARLIER_MOMENTS)
                    .forEach(time -> shifts.add((time - nearest) / FaultKind.STEP * FaultKind.STEP));
        }
        return shifts.stream().map(found::shifted).toList();
    }
}

package dev.lagbench.analysis.hunt;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.LongPredicate;

/** The smallest case so far. It takes another only if that fails in the same way, and passes without its faults. */
final class SmallestCase {
    private final int threads;
    private final BiConsumer<FailingCase, Failure> onBetter;
    private final Map<Map<String, Object>, BaseScenario.Played> played = new HashMap<>();
    private FailingCase current;
    private Failure failure;

    SmallestCase(FailingCase first, Failure failure, int threads, BiConsumer<FailingCase, Failure> onBetter) {
        this.current = first;
        this.failure = failure;
        this.threads = threads;
        this.onBetter = onBetter;
    }

    FailingCase get() {
        return current;
    }

    Failure failure() {
        return failure;
    }

    BaseScenario.Played play(FailingCase candidate) {
        return played.computeIfAbsent(
                candidate.stage().settingsWith(candidate.faults()), key -> candidate.play(threads));
    }

    boolean offer(FailingCase candidate) {
        long duration = candidate.stage().scenario().durationNanos();
        if (candidate.faults().isEmpty() || candidate.faults().stream().anyMatch(fault -> fault.at() >= duration)) {
            return false;
        }
        Optional<Failure> same = play(candidate).like(failure);
        if (same.isEmpty() || !play(candidate.with(List.of())).passed()) {
            return false;
        }
        current = candidate;
        failure = same.get();
        onBetter.accept(current, failure);
        return true;
    }

    /** Bisects for the lowest number at which {@code taken} holds, given that it does at {@code high}. */
    static void lower(long low, long high, LongPredicate taken) {
        long holds = low - 1;
        long fails = high;
        // The lowest is tried first, since it often does.
        for (long next = low; fails - holds > 1; next = holds + (fails - holds) / 2) {
            if (taken.test(next)) {
                fails = next;
            } else {
                holds = next;
            }
        }
    }
}

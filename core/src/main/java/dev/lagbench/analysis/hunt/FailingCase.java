package dev.lagbench.analysis.hunt;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A scenario, and faults that make it fail. */
record FailingCase(BaseScenario stage, List<Fault> faults) {
    FailingCase with(List<Fault> others) {
        return new FailingCase(stage, others);
    }

    FailingCase with(int index, Fault other) {
        List<Fault> changed = new ArrayList<>(faults);
        changed.set(index, other);
        return with(changed);
    }

    FailingCase without(int index) {
        List<Fault> fewer = new ArrayList<>(faults);
        fewer.remove(index);
        return with(fewer);
    }

    long start() {
        return faults.stream().mapToLong(Fault::at).min().orElse(0);
    }

    FailingCase shifted(long by) {
        return with(faults.stream()
                .map(fault -> fault.startingAt(Math.max(0, fault.at() + by)))
                .toList());
    }

    /** The same with one fault a step milder; empty where the bounds allow nothing milder. */
    Optional<FailingCase> eased(int index) {
        Fault fault = faults.get(index);
        RoundValues sizes = new RoundValues(stage.bounds().size(fault.kind()));
        long rung = sizes.rungOf(fault.size());
        return rung == 0 ? Optional.empty() : Optional.of(with(index, fault.sized(sizes.value(rung - 1))));
    }

    BaseScenario.Played play(int threads) {
        return stage.play(faults, stage.scenario().runs(), threads);
    }
}

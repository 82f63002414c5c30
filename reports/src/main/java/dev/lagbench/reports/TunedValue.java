package dev.lagbench.reports;

import dev.lagbench.analysis.tune.Trial;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A value that was tried, with the unit that a range such as {@code 0..8} leaves out. */
final class TunedValue {
    private TunedValue() {}

    /** As in "2 ticks". */
    static String of(String key, Trial trial) {
        return trial.value()
                + unit(key, trial)
                        .map(unit -> " " + (trial.value().equals("1") && unit.equals("ticks") ? "tick" : unit))
                        .orElse("");
    }

    /** As in "netcode.input_delay, in ticks". */
    static String axis(String key, List<Trial> trials) {
        return trials.stream()
                .flatMap(trial -> unit(key, trial).stream())
                .findFirst()
                .map(unit -> key + ", in " + unit)
                .orElse(key);
    }

    /** The resolved scenario writes every value in full. */
    private static Optional<String> unit(String key, Trial trial) {
        Object setting = trial.report().settings();
        for (String name : key.split("\\.", -1)) {
            setting = setting instanceof Map<?, ?> block ? block.get(name) : null;
        }
        String number = trial.value() + " ";
        return setting instanceof String written && written.startsWith(number)
                ? Optional.of(written.substring(number.length()))
                : Optional.empty();
    }
}

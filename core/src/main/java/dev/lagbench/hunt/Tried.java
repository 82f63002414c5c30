package dev.lagbench.hunt;

import dev.lagbench.study.Expectation;
import dev.lagbench.study.Report;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What some trials covered. It adds up to the same in any order.
 *
 * @param unmeasured the trials in which a line failed only because nothing was measured
 * @param worst for each line of {@code expect}, in order, the value that came closest to breaking it
 */
public record Tried(long trials, long unmeasured, Map<Kind, Use> kinds, List<Closest> worst) {
    public static final Tried NONE = new Tried(0, 0, Map.of(), List.of());

    /** How many faults there were of one kind, and the largest. */
    public record Use(long faults, long largest) {
        Use plus(Use other) {
            return new Use(faults + other.faults, Math.max(largest, other.largest));
        }
    }

    /** The value of one line that lay nearest its limit. */
    public record Closest(Expectation line, double value) {
        Closest or(Closest other) {
            return Math.abs(other.value - line.limit()) < Math.abs(value - line.limit()) ? other : this;
        }
    }

    static Tried of(List<Fault> faults, Stage.Played played) {
        Map<Kind, Use> kinds = new EnumMap<>(Kind.class);
        faults.forEach(fault -> kinds.merge(fault.kind(), new Use(1, fault.size()), Use::plus));
        Report report = played.report();
        List<Closest> values = report == null
                ? List.of()
                : report.expectations().stream()
                        .filter(each -> each.passed() && each.value().isPresent())
                        .map(each ->
                                new Closest(each.expectation(), each.value().getAsDouble()))
                        .toList();
        return new Tried(1, played.failures().stream().allMatch(Failure::measured) ? 0 : 1, kinds, values);
    }

    public Tried plus(Tried other) {
        Map<Kind, Use> uses = new EnumMap<>(Kind.class);
        uses.putAll(kinds);
        other.kinds.forEach((kind, use) -> uses.merge(kind, use, Use::plus));
        Map<String, Closest> nearest = new TreeMap<>();
        Stream.concat(worst.stream(), other.worst.stream())
                .forEach(each -> nearest.merge(Failure.nameOf(each.line()), each, Closest::or));
        return new Tried(trials + other.trials, unmeasured + other.unmeasured, uses, List.copyOf(nearest.values()));
    }
}

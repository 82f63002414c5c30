package dev.lagbench.analysis.hunt;

import dev.lagbench.analysis.expect.Expectation;
import dev.lagbench.analysis.expect.ScenarioReport;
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
public record Coverage(long trials, long unmeasured, Map<FaultKind, Use> kinds, List<Closest> worst) {
    public static final Coverage NONE = new Coverage(0, 0, Map.of(), List.of());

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

    static Coverage of(List<Fault> faults, BaseScenario.Played played) {
        Map<FaultKind, Use> kinds = new EnumMap<>(FaultKind.class);
        faults.forEach(fault -> kinds.merge(fault.kind(), new Use(1, fault.size()), Use::plus));
        ScenarioReport report = played.report();
        List<Closest> values = report == null
                ? List.of()
                : report.expectations().stream()
                        .filter(each -> each.passed() && each.value().isPresent())
                        .map(each ->
                                new Closest(each.expectation(), each.value().getAsDouble()))
                        .toList();
        return new Coverage(1, played.failures().stream().allMatch(Failure::measured) ? 0 : 1, kinds, values);
    }

    public Coverage plus(Coverage other) {
        Map<FaultKind, Use> uses = new EnumMap<>(FaultKind.class);
        uses.putAll(kinds);
        other.kinds.forEach((kind, use) -> uses.merge(kind, use, Use::plus));
        Map<String, Closest> nearest = new TreeMap<>();
        Stream.concat(worst.stream(), other.worst.stream())
                .forEach(each -> nearest.merge(Failure.nameOf(each.line()), each, Closest::or));
        return new Coverage(trials + other.trials, unmeasured + other.unmeasured, uses, List.copyOf(nearest.values()));
    }
}

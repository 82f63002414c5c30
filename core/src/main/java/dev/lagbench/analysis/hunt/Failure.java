package dev.lagbench.analysis.hunt;

import dev.lagbench.analysis.expect.Expectation;
import dev.lagbench.analysis.expect.Judgement;
import dev.lagbench.analysis.expect.Operator;
import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.analysis.stats.Stat;
import dev.lagbench.game.CodeFailure;
import dev.lagbench.measure.Metric;
import dev.lagbench.results.Violation;
import dev.lagbench.settings.Nanos;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One way in which a scenario failed.
 *
 * @param name the invariant, the line of {@code expect}, or what was thrown
 * @param line that line, for an expectation
 * @param value what was measured for it; null where nothing was
 * @param run the run that shows it best, from 1
 */
public record Failure(
        Sort sort,
        String name,
        String detail,
        @Nullable Expectation line,
        @Nullable Double value,
        int run) {
    /** What failed. */
    public enum Sort {
        INVARIANT,
        EXPECTATION,
        CRASH
    }

    /** Invariants first, each once. */
    static List<Failure> in(ScenarioReport report) {
        Map<String, Failure> broken = new LinkedHashMap<>();
        for (Violation each : report.violations()) {
            String detail =
                    "player " + each.player() + " at " + FaultKind.time(each.atNanos() / Nanos.MILLI * Nanos.MILLI)
                            + " of run " + each.run() + ": " + each.brief();
            broken.putIfAbsent(each.check(), new Failure(Sort.INVARIANT, each.check(), detail, null, null, each.run()));
        }
        List<Failure> all = new ArrayList<>(broken.values());
        for (Judgement each : report.expectations()) {
            if (!each.passed()) {
                Expectation line = each.expectation();
                Double value = each.note().isEmpty() ? each.value().getAsDouble() : null;
                int run = report.worst()
                        .of(line.metric().name())
                        .orElse(report.worst().overall())
                        .run();
                all.add(new Failure(Sort.EXPECTATION, nameOf(line), each.note(), line, value, run));
            }
        }
        return all;
    }

    static Failure of(RuntimeException crash) {
        // The same crash comes with other times and numbers.
        String name = crash instanceof CodeFailure own
                ? own.what().lines().findFirst().orElse("").replaceAll("-?\\d+(\\.\\d+)?", "#")
                : crash.getClass().getSimpleName();
        return new Failure(Sort.CRASH, name, Objects.toString(crash.getMessage(), name), null, null, 1);
    }

    public static String nameOf(Expectation line) {
        return (line.group() == null ? "" : line.group() + ": ") + line.rule();
    }

    /** A line that fails for want of a measurement says nothing about the netcode. */
    boolean measured() {
        return line == null || value != null;
    }

    boolean sameAs(Failure other) {
        return sort == other.sort && name.equals(other.name) && measured() == other.measured();
    }

    /** Whether it takes only one event, so that it means the same in a smaller scenario. A rate or a total does not. */
    boolean needsOneEvent() {
        return line == null || needsOneEvent(line);
    }

    static boolean needsOneEvent(Expectation line) {
        boolean upper = line.operator() == Operator.BELOW || line.operator() == Operator.AT_MOST;
        if (line.metric() instanceof Metric.Histogram && line.stat() != Stat.COUNT) {
            return line.stat() == Stat.MAX && upper;
        }
        boolean never = line.limit() == 0
                || (line.stat() == Stat.COUNT && !line.operator().holds(1, line.limit()));
        return never && line.operator().holds(0, line.limit()) && (upper || line.operator() == Operator.EQUAL);
    }
}

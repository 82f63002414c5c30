package dev.lagbench.node;

import dev.lagbench.game.CodeFailure;
import dev.lagbench.game.Rules;
import dev.lagbench.game.Verdict;
import dev.lagbench.measure.Cause;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.measure.TimeoutCause;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;

/** The metrics that follow from what netcode reports. */
public final class StandardMetrics {
    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9_]*(\\.[a-z0-9_]+)*");

    private StandardMetrics() {}

    /** All that any report of this netcode can lead to, and then its own. */
    static List<Metric> of(NetcodeType type, Rules rules) {
        List<Metric> metrics = commands(rules, type.refusals());
        metrics.addAll(type.serverless() ? ofPeers(rules) : ofClients(type.style(), rules));
        metrics.addAll(List.of(
                Metrics.RTT, Metrics.CONFIRM_TIME, Metrics.CORRECTION_SIZE, Metrics.REPLAY_DEPTH, Metrics.INPUT_DELAY));
        for (Metric own : type.ownMetrics()) {
            requireSound(own, metrics);
            metrics.add(own);
        }
        return metrics;
    }

    /** The counters of commands and their outcomes, given the reasons for which the netcode itself refuses. */
    public static List<Metric> commands(Rules rules, List<Verdict> refusals) {
        List<Metric> metrics = new ArrayList<>(List.of(Metrics.COMMANDS, Metrics.ACCEPTED, Metrics.REFUSED));
        rules.refusals().forEach(reason -> metrics.add(Metrics.refused(reason)));
        refusals.forEach(refusal -> metrics.add(Metrics.refused(refusal.reason())));
        return metrics;
    }

    /** The counters of corrections, by these causes and by the game's fields. */
    public static List<Metric> corrections(Rules rules, Collection<Cause> causes) {
        List<Metric> metrics = new ArrayList<>(List.of(Metrics.CORRECTIONS));
        causes.forEach(cause -> metrics.add(cause.counter()));
        rules.fields().forEach(field -> metrics.add(Metrics.correctedField(field.name())));
        return metrics;
    }

    private static List<Metric> ofPeers(Rules rules) {
        List<Metric> metrics = new ArrayList<>(List.of(Metrics.REWINDS));
        metrics.addAll(corrections(rules, List.of(Cause.INPUT_LOST, Cause.INPUT_LATE, Cause.SERVER_EVENT)));
        metrics.addAll(List.of(Metrics.INPUTS, Metrics.INPUTS_LATE, Metrics.FRAMES, Metrics.FRAMES_STALLED));
        metrics.addAll(List.of(Metrics.DESYNCS, Metrics.RAN_LATE, Metrics.FALSE_ROLLBACKS, Metrics.UNFAIR_ROLLBACKS));
        metrics.add(Metrics.ROLLBACK_DELAY);
        return metrics;
    }

    private static List<Metric> ofClients(Style style, Rules rules) {
        List<Metric> metrics = new ArrayList<>(List.of(Metrics.TIMED_OUT, Metrics.RAN_LATE, Metrics.TIMEOUTS));
        Arrays.stream(TimeoutCause.values()).forEach(cause -> metrics.add(cause.counter()));
        metrics.addAll(
                List.of(Metrics.ROLLBACKS, Metrics.FALSE_ROLLBACKS, Metrics.UNFAIR_ROLLBACKS, Metrics.CLOBBERED));
        metrics.addAll(corrections(rules, List.of(Cause.values())));
        metrics.addAll(List.of(Metrics.SNAPS, Metrics.INPUTS, Metrics.INPUTS_LOST, Metrics.INPUTS_LATE));
        metrics.addAll(List.of(Metrics.HISTORY_FULL, Metrics.SNAPSHOTS, Metrics.STALE, Metrics.PROTOCOL_ERRORS));
        metrics.addAll(List.of(Metrics.ROLLBACK_DELAY, Metrics.ERROR, Metrics.COMMAND_LATENESS, Metrics.SNAPSHOT_AGE));
        metrics.addAll(
                switch (style) {
                    case NUMBERED_INPUTS -> List.<Metric>of(Metrics.UNREACHED);
                    case SHARED_TICKS -> List.<Metric>of(Metrics.UNREACHED, Metrics.LEAD);
                    case REQUESTS -> List.<Metric>of(Metrics.APPLIED_TWICE);
                });
        return metrics;
    }

    /** A second metric of one name would be added to the first. */
    private static void requireSound(Metric own, List<Metric> earlier) {
        String name = own.name();
        if (!NAME.matcher(name).matches() || name.matches("(packets|bytes|delay)\\..*")) {
            throw new CodeFailure("your metric '" + name + "' needs a name of lower-case letters, digits and"
                    + " underscores, and none under packets, bytes or delay");
        }
        if (earlier.stream().anyMatch(metric -> metric.name().equals(name))) {
            throw new CodeFailure("the name of your metric '" + name + "' is taken; choose another");
        }
        if (own instanceof Metric.Counter counter
                && counter.base() != null
                && earlier.stream()
                        .noneMatch(base ->
                                base instanceof Metric.Counter && base.name().equals(counter.base()))) {
            throw new CodeFailure("your counter '" + name + "' has the base '" + counter.base()
                    + "', which must come before it in ownMetrics()");
        }
    }
}

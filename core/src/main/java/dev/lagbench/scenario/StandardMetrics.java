package dev.lagbench.scenario;

import dev.lagbench.game.CodeFailure;
import dev.lagbench.game.Rules;
import dev.lagbench.game.Verdict;
import dev.lagbench.measure.Cause;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.measure.Refusals;
import dev.lagbench.node.NetcodeType;
import dev.lagbench.node.ReportKind;
import dev.lagbench.node.Style;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The metrics that follow from what netcode reports. */
public final class StandardMetrics {
    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9_]*(\\.[a-z0-9_]+)*");

    private StandardMetrics() {}

    /** Those that this netcode's declared reports feed, and then its own. */
    public static List<Metric> of(NetcodeType type, Rules rules) {
        ReportKind.problem(type.reports(), type.serverless()).ifPresent(problem -> {
            throw new CodeFailure("in your reports(), " + problem);
        });
        List<Metric> metrics = commands(rules, type.refusals());
        metrics.add(Metrics.CONFIRM_TIME);
        if (type.reports().contains(ReportKind.CORRECTED) || type.reports().contains(ReportKind.REWOUND)) {
            metrics.add(Metrics.CORRECTIONS);
            causes(type.serverless(), type.commandsRideInInputs())
                    .forEach(cause -> metrics.add(type.serverless() ? cause.counterBetweenPeers() : cause.counter()));
            rules.fields().forEach(field -> metrics.add(Metrics.correctedField(field.name())));
        }
        metrics.addAll(fedBy(type.reports(), type.serverless(), type.style()));
        metrics.removeAll(type.unmeasured());
        for (Metric own : type.ownMetrics()) {
            requireSound(own, metrics);
            metrics.add(own);
        }
        return metrics;
    }

    /** The counters of commands and their outcomes, given the reasons for which the netcode itself refuses. */
    private static List<Metric> commands(Rules rules, List<Verdict> refusals) {
        List<Metric> metrics = new ArrayList<>(List.of(Metrics.COMMANDS, Metrics.ACCEPTED, Metrics.REFUSED));
        rules.refusals().forEach(reason -> metrics.add(Refusals.ofGame(reason)));
        refusals.forEach(refusal -> metrics.add(Refusals.ofNetcode(refusal.reason())));
        return metrics;
    }

    /** The causes that a correction can have. */
    public static List<Cause> causes(boolean peers, boolean commandsRideInInputs) {
        if (peers) {
            return List.of(Cause.INPUT_LOST, Cause.INPUT_LATE, Cause.PEER_BEHIND, Cause.SERVER_EVENT);
        }
        return Arrays.stream(Cause.values())
                .filter(cause -> cause != Cause.PEER_BEHIND
                        && cause != Cause.MOVEMENT_MONITOR
                        && !(cause == Cause.COMMAND_LATE && commandsRideInInputs))
                .toList();
    }

    /** What these reports feed, apart from corrections by cause and by field. */
    public static List<Metric> fedBy(Set<ReportKind> reports, boolean peers, Style style) {
        List<Metric> metrics = new ArrayList<>();
        for (ReportKind kind : ReportKind.values()) {
            if (reports.contains(kind)) {
                metrics.addAll(peers ? kind.peerMetrics() : kind.clientMetrics());
            }
        }
        if (style == Style.SHARED_TICKS && reports.contains(ReportKind.APPLIED)) {
            metrics.add(Metrics.LEAD);
        }
        if (style == Style.REQUESTS && reports.contains(ReportKind.JUDGED)) {
            metrics.add(Metrics.APPLIED_TWICE);
            metrics.remove(Metrics.UNREACHED);
        }
        return metrics;
    }

    /** A second metric of one name would be added to the first. */
    private static void requireSound(Metric own, List<Metric> earlier) {
        String name = own.name();
        if (!NAME.matcher(name).matches() || name.matches("(packets|bytes|delay)\\..*")) {
            throw new CodeFailure("your metric '" + name + "' needs a name of lower-case letters, digits and"
                    + " underscores, and none under packets, bytes or delay");
        }
        if (Metrics.countsTime(own)
                || name.equals(Metrics.PLAYERS_DOWN.name())
                || Stream.concat(earlier.stream(), ReportKind.allMetrics().stream())
                        .anyMatch(metric -> metric.name().equals(name))) {
            throw new CodeFailure("the name of your metric '" + name + "' is taken; choose another");
        }
        String counter = own instanceof Metric.Counter rated
                ? rated.base()
                : own.meaning().sizeOf();
        if (counter != null
                && earlier.stream()
                        .noneMatch(base ->
                                base instanceof Metric.Counter && base.name().equals(counter))) {
            throw new CodeFailure("your metric '" + name + "' names the counter '" + counter
                    + "', which must come before it in ownMetrics()");
        }
    }
}

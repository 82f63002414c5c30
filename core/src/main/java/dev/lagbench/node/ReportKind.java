package dev.lagbench.node;

import dev.lagbench.measure.DenialCause;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.measure.StarvationCause;
import dev.lagbench.measure.TimeoutCause;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A report that netcode declares before it makes it. A metric exists only where a report feeds it, so that what was
 * never measured cannot pass for zero.
 */
public enum ReportKind {
    ROUND_TRIP(true, true),
    PREDICTED(true, true),
    MADE_INPUT(true, true),
    HISTORY_FULL(true, false),
    TIMED_OUT(true, false),
    WIPED(true, false),
    SNAPSHOT(true, false),
    CONFIRMED(true, false),
    CORRECTED(true, false),
    VIEWED(true, false),
    SHOT(true, false),
    APPLIED(true, false),
    MISSED(true, false),
    JUDGED(true, false),
    IGNORED(true, false),
    REQUEST_ARRIVED(true, false),
    PRESSED_LATE(true, false),
    RAN_FRAME(false, true),
    STALLED(false, true),
    LATE_INPUT(false, true),
    MISPREDICTED(false, true),
    REWOUND(false, true),
    CONFIRMED_FRAME(false, true);

    private final boolean withServer;
    private final boolean betweenPeers;

    ReportKind(boolean withServer, boolean betweenPeers) {
        this.withServer = withServer;
        this.betweenPeers = betweenPeers;
    }

    public static List<ReportKind> known(boolean peers) {
        return Arrays.stream(values())
                .filter(kind -> peers ? kind.betweenPeers : kind.withServer)
                .toList();
    }

    /** The names that are taken in all netcode. Netcode that reports no views or shots may count those itself. */
    public static List<Metric> allMetrics() {
        return Arrays.stream(values())
                .filter(kind -> kind != VIEWED && kind != SHOT)
                .<Metric>flatMap(kind -> Stream.concat(kind.clientMetrics().stream(), kind.peerMetrics().stream()))
                .toList();
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Why these reports cannot be declared together, if they cannot. */
    public static Optional<String> problem(Set<ReportKind> reports, boolean peers) {
        for (ReportKind kind : values()) {
            if (reports.contains(kind) && !known(peers).contains(kind)) {
                return Optional.of(
                        "the report '" + kind.key() + "' is not made " + (peers ? "between peers" : "with a server"));
            }
            for (ReportKind needed : kind.needs(peers)) {
                if (reports.contains(kind) && !reports.contains(needed)) {
                    return Optional.of("the report '" + kind.key() + "' needs '" + needed.key() + "' as well");
                }
            }
        }
        return Optional.empty();
    }

    /** The reports without which this one would give a wrong number. */
    private List<ReportKind> needs(boolean peers) {
        return switch (this) {
            case MADE_INPUT -> peers ? List.of(CONFIRMED_FRAME) : List.of();
            case PREDICTED -> peers ? List.of() : List.of(JUDGED);
            case HISTORY_FULL, APPLIED, RAN_FRAME, LATE_INPUT, MISPREDICTED, CONFIRMED_FRAME -> List.of(MADE_INPUT);
            case MISSED, PRESSED_LATE -> List.of(APPLIED);
            case CONFIRMED -> List.of(SNAPSHOT);
            case TIMED_OUT, SHOT -> List.of(JUDGED);
            case WIPED -> List.of(PREDICTED);
            case STALLED -> List.of(RAN_FRAME);
            case REWOUND -> List.of(MISPREDICTED);
            default -> List.of();
        };
    }

    /** What it feeds under netcode that has a server, apart from corrections by cause and by field. */
    public List<? extends Metric> clientMetrics() {
        return switch (this) {
            case ROUND_TRIP -> List.of(Metrics.RTT);
            case PREDICTED ->
                List.of(
                        Metrics.RAN_LATE,
                        Metrics.ROLLBACKS,
                        Metrics.FALSE_ROLLBACKS,
                        Metrics.UNFAIR_ROLLBACKS,
                        Metrics.ROLLBACK_DELAY);
            case MADE_INPUT -> List.of(Metrics.INPUTS, Metrics.INPUTS_MADE);
            case HISTORY_FULL -> List.of(Metrics.HISTORY_FULL);
            case TIMED_OUT ->
                Stream.concat(
                                Stream.of(Metrics.TIMED_OUT, Metrics.TIMEOUTS),
                                Arrays.stream(TimeoutCause.values()).map(TimeoutCause::counter))
                        .toList();
            case WIPED -> List.of(Metrics.CLOBBERED);
            case SNAPSHOT -> List.of(Metrics.SNAPSHOTS, Metrics.STALE, Metrics.UNREACHED, Metrics.SNAPSHOT_AGE);
            case CONFIRMED -> List.of(Metrics.ERROR);
            case CORRECTED -> List.of(Metrics.SNAPS, Metrics.CORRECTION_SIZE, Metrics.REPLAY_DEPTH);
            case VIEWED ->
                Stream.concat(
                                Stream.of(Metrics.REMOTE_FRAMES, Metrics.REMOTE_AGE, Metrics.REMOTE_ERROR),
                                starvation().stream())
                        .toList();
            default -> serverMetrics();
        };
    }

    /** What only a client that interpolates can have. */
    public static List<Metric> starvation() {
        return Stream.<Metric>concat(
                        Stream.of(Metrics.STARVED, Metrics.REMOTE_JUMP),
                        Arrays.stream(StarvationCause.values()).map(StarvationCause::counter))
                .toList();
    }

    private List<? extends Metric> serverMetrics() {
        return switch (this) {
            case SHOT ->
                Stream.concat(
                                Stream.of(
                                        Metrics.SHOTS,
                                        Metrics.SHOTS_ON_SCREEN,
                                        Metrics.SHOTS_HIT,
                                        Metrics.SHOTS_DENIED,
                                        Metrics.SHOTS_UNSEEN,
                                        Metrics.BEHIND_COVER,
                                        Metrics.REWIND_DEPTH),
                                Arrays.stream(DenialCause.values()).map(DenialCause::counter))
                        .toList();
            case APPLIED -> List.of(Metrics.INPUT_DELAY);
            case MISSED -> List.of(Metrics.INPUTS_LOST, Metrics.INPUTS_LATE);
            case REQUEST_ARRIVED -> List.of(Metrics.COMMAND_LATENESS);
            default -> List.of();
        };
    }

    /** The same between peers. */
    public List<? extends Metric> peerMetrics() {
        return switch (this) {
            case ROUND_TRIP, MADE_INPUT -> clientMetrics();
            case RAN_FRAME -> List.of(Metrics.FRAMES, Metrics.INPUT_DELAY);
            case STALLED -> List.of(Metrics.FRAMES_STALLED);
            case LATE_INPUT -> List.of(Metrics.INPUTS_LATE);
            case REWOUND -> List.of(Metrics.REWINDS, Metrics.CORRECTION_SIZE, Metrics.REPLAY_DEPTH);
            default -> List.of();
        };
    }
}

package dev.lagbench.bridge.netcode;

import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.measure.TimeoutCause;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * A report that netcode declares before it makes it. A metric exists only where a report feeds it, so that what was
 * never measured cannot pass for zero.
 */
enum Word {
    ROUND_TRIP(true, true),
    PREDICTED(true, true),
    MADE_INPUT(true, true),
    HISTORY_FULL(true, false),
    TIMED_OUT(true, false),
    WIPED(true, false),
    SNAPSHOT(true, false),
    CONFIRMED(true, false),
    CORRECTED(true, false),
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

    Word(boolean withServer, boolean betweenPeers) {
        this.withServer = withServer;
        this.betweenPeers = betweenPeers;
    }

    static List<Word> known(boolean peers) {
        return Arrays.stream(values())
                .filter(word -> peers ? word.betweenPeers : word.withServer)
                .toList();
    }

    static List<Metric> allMetrics() {
        return Arrays.stream(values())
                .<Metric>flatMap(word -> Stream.concat(word.clientMetrics().stream(), word.peerMetrics().stream()))
                .toList();
    }

    String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The reports without which this one would give a wrong number. */
    List<Word> needs(boolean peers) {
        return switch (this) {
            case MADE_INPUT -> peers ? List.of(CONFIRMED_FRAME) : List.of();
            case PREDICTED -> peers ? List.of() : List.of(JUDGED);
            case HISTORY_FULL, APPLIED, RAN_FRAME, LATE_INPUT, MISPREDICTED, CONFIRMED_FRAME -> List.of(MADE_INPUT);
            case MISSED, PRESSED_LATE -> List.of(APPLIED);
            case CONFIRMED -> List.of(SNAPSHOT);
            case TIMED_OUT -> List.of(JUDGED);
            case WIPED -> List.of(PREDICTED);
            case STALLED -> List.of(RAN_FRAME);
            case REWOUND -> List.of(MISPREDICTED);
            default -> List.of();
        };
    }

    /** What it feeds under netcode that has a server, apart from corrections by cause and by field. */
    List<? extends Metric> clientMetrics() {
        return switch (this) {
            case ROUND_TRIP -> List.of(Metrics.RTT);
            case PREDICTED ->
                List.of(
                        Metrics.RAN_LATE,
                        Metrics.ROLLBACKS,
                        Metrics.FALSE_ROLLBACKS,
                        Metrics.UNFAIR_ROLLBACKS,
                        Metrics.ROLLBACK_DELAY);
            case MADE_INPUT -> List.of(Metrics.INPUTS);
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
            default -> serverMetrics();
        };
    }

    private List<? extends Metric> serverMetrics() {
        return switch (this) {
            case APPLIED -> List.of(Metrics.INPUT_DELAY);
            case MISSED -> List.of(Metrics.INPUTS_LOST, Metrics.INPUTS_LATE);
            case REQUEST_ARRIVED -> List.of(Metrics.COMMAND_LATENESS);
            default -> List.of();
        };
    }

    /** The same between peers. */
    List<? extends Metric> peerMetrics() {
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

package dev.lagbench.measure;

import dev.lagbench.measure.Metric.Counter;
import dev.lagbench.measure.Metric.Histogram;
import dev.lagbench.measure.Metric.Unit;
import java.util.List;

/** The metrics that mean the same under every model. */
public final class Metrics {
    public static final Counter COMMANDS = new Counter("commands", null, false, "Presses of a command.");
    public static final Counter ACCEPTED =
            COMMANDS.part("accepted", "The server ran it.").per(COMMANDS);
    public static final Counter REFUSED =
            COMMANDS.part("refused", "Refused, by either end.").per(COMMANDS);
    public static final Counter TIMED_OUT =
            COMMANDS.part("timed_out", "No verdict came in time.").per(COMMANDS);
    public static final Counter RAN_LATE = COMMANDS.subset("ran_late", "Accepted, but on a later tick than predicted.")
            .per(COMMANDS);
    public static final Counter APPLIED_TWICE = COMMANDS.subset(
                    "applied_twice", "A duplicated request that the server applied twice.")
            .per(COMMANDS);

    public static final Counter TIMEOUTS =
            new Counter("timeouts", "commands", false, "Commands with no verdict in time.");

    public static final Counter ROLLBACKS =
            new Counter("rollbacks", "commands", false, "Predictions that the player saw and that were taken back.");
    public static final Counter FALSE_ROLLBACKS =
            ROLLBACKS.subset("false", "Taken back although the server applied it, then or later.");
    public static final Counter UNFAIR_ROLLBACKS =
            ROLLBACKS.subset("unfair", "Refused although the client's own state allowed it when pressed.");
    public static final Counter CLOBBERED =
            ROLLBACKS.subset("clobbered", "The rollback also wiped out a newer command that was accepted.");

    public static final Counter CORRECTIONS =
            new Counter("corrections", null, false, "Times the client's state was overruled.");
    public static final Counter SNAPS = new Counter("snaps", "corrections", false, "Corrections too large to smooth.");

    public static final Counter INPUTS = new Counter("inputs", null, false, "One input per player and tick.");
    public static final Counter INPUTS_LOST =
            INPUTS.subset("lost", "Never reached the server.").per(INPUTS);
    public static final Counter INPUTS_LATE =
            INPUTS.subset("late", "Came after their turn.").per(INPUTS);
    public static final Counter HISTORY_FULL =
            INPUTS.subset("history_full", "Not made, for want of history.").per(INPUTS);

    /** What {@link #ROLLBACKS} means between peers. */
    public static final Counter REWINDS = ROLLBACKS.per(INPUTS);

    public static final Counter FRAMES = new Counter("frames", null, false, "A peer's ticks.");
    public static final Counter FRAMES_STALLED =
            FRAMES.subset("stalled", "Spent waiting for another peer.").per(FRAMES);
    public static final Counter DESYNCS =
            new Counter("desyncs", null, false, "Times that a peer found another's checksum to differ from its own.");

    public static final Counter SNAPSHOTS = new Counter("snapshots", null, false, "Snapshots received.");
    public static final Counter STALE =
            SNAPSHOTS.subset("stale", "Ignored as old or duplicate.").per(SNAPSHOTS);
    public static final Counter UNREACHED = new Counter(
            "unreached_players", null, false, "Players whom no snapshot reached in a run, so nothing was compared.");

    public static final Counter PROTOCOL_ERRORS =
            new Counter("protocol_errors", null, false, "Messages rejected as impossible, and exhausted history.");

    public static final Traffic UP = Traffic.of("up", "client to server");
    public static final Traffic DOWN = Traffic.of("down", "server to client");

    public static final Histogram RTT = millis("rtt", "The round trip as the client measures it.");
    public static final Histogram CONFIRM_TIME =
            millis("confirm_time", "From a press that was sent to its verdict or timeout.");
    public static final Histogram ROLLBACK_DELAY =
            millis("rollback_delay", "From a press to its rollback: what a longer timeout costs.");
    public static final Histogram CORRECTION_SIZE =
            new Histogram("correction_size", Unit.METRES, "How far a correction moved the player's present position.");
    public static final Histogram ERROR = new Histogram(
            "error",
            Unit.METRES,
            "How far off the prediction of each reported state was: what a looser tolerance costs.");
    public static final Histogram REPLAY_DEPTH =
            new Histogram("replay_depth", Unit.TICKS, "Ticks run again by a correction.");
    public static final Histogram INPUT_DELAY =
            millis("input_delay", "From an input to the server applying it: what a longer lead costs.");
    public static final Histogram LEAD =
            new Histogram("lead", Unit.TICKS, "How far the client runs ahead of the server.");
    public static final Histogram COMMAND_LATENESS = new Histogram(
            "command_lateness", Unit.TICKS, "How long after its tick a command reached the server, 0 if in time.");
    public static final Histogram SNAPSHOT_AGE =
            millis("snapshot_age", "At each client tick, the age of its newest snapshot.");

    /** What met the link in one direction. */
    public record Traffic(
            Counter packets,
            Counter lost,
            Counter duplicated,
            Counter reordered,
            Counter retransmitted,
            Counter bytes,
            Histogram delay) {
        private static Traffic of(String direction, String way) {
            Counter packets = new Counter("packets." + direction, null, false, "Packets sent, " + way + ".");
            return new Traffic(
                    packets,
                    packets.subset("lost", "Dropped by the link.").per(packets),
                    packets.subset("duplicated", "Arrived twice.").per(packets),
                    packets.subset("reordered", "Held back by reorder, or overtaken by a later one.")
                            .per(packets),
                    packets.subset("retransmitted", "Sent again by the transport.")
                            .per(packets),
                    new Counter("bytes." + direction, null, false, "Bytes sent, headers included, " + way + "."),
                    millis("delay." + direction, "From sending a message to its first delivery, " + way + "."));
        }

        public List<Metric> all() {
            return List.of(packets, lost, duplicated, reordered, retransmitted, bytes, delay);
        }
    }

    private Metrics() {}

    public static Counter refused(String reason) {
        return REFUSED.part(reason, "Refused for this reason.");
    }

    public static Counter correctedField(String field) {
        return CORRECTIONS
                .subset("field." + field, "Corrections in which this field was out of tolerance.")
                .per(CORRECTIONS);
    }

    private static Histogram millis(String name, String help) {
        return new Histogram(name, Unit.MILLISECONDS, help);
    }
}

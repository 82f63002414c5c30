package dev.lagbench.measure;

import static dev.lagbench.measure.Meaning.CAUSE;
import static dev.lagbench.measure.Meaning.COST;
import static dev.lagbench.measure.Meaning.DETAIL;
import static dev.lagbench.measure.Meaning.FAULT;
import static dev.lagbench.measure.Meaning.NUISANCE;
import static dev.lagbench.measure.Meaning.PROGRESS;

import dev.lagbench.measure.Metric.Counter;
import dev.lagbench.measure.Metric.Histogram;
import dev.lagbench.measure.Metric.Unit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The metrics that mean the same under every model. */
public final class Metrics {
    /** Filled as the constants are made, so it comes first. */
    private static final Map<String, Meaning> DECLARED = new HashMap<>();

    private static final String WITH_INTERPOLATION = " Only with netcode.interpolation or extrapolation.";
    private static final String WITH_SHOTS = " Only if a script shoots.";
    private static final String WITH_VIEWS =
            " Only with netcode.interpolation, extrapolation or rewind, or if a script shoots.";

    public static final Counter PLAY_TIME = counter("play_time", DETAIL, "Milliseconds of play, over all players.");
    /** With downtime of this share of play, the other figures say little, and a game must not look good. */
    public static final double MUCH_DOWNTIME = 0.25;

    public static final Counter DOWNTIME = counter(
                    "downtime", FAULT, "Milliseconds in which a player was cut off or frozen, and so could not play.")
            .per(PLAY_TIME);

    public static final Counter PLAYERS_DOWN =
            counter("players_down", NUISANCE, "Players who could not play for over half of a run.");

    public static final Counter COMMANDS = counter("commands", DETAIL, "Presses of a command.");
    public static final Counter ACCEPTED = outcome(COMMANDS.part("accepted", "It was allowed, and it ran."), PROGRESS);
    public static final Counter REFUSED = outcome(COMMANDS.part("refused", "Refused, by either end."), FAULT);
    public static final Counter TIMED_OUT = outcome(COMMANDS.part("timed_out", "No verdict came in time."), CAUSE);
    public static final Counter RAN_LATE =
            outcome(COMMANDS.subset("ran_late", "Accepted, but on a later tick than predicted."), FAULT);
    public static final Counter APPLIED_TWICE =
            outcome(COMMANDS.subset("applied_twice", "A duplicated request that the server applied twice."), FAULT);
    public static final Counter TIMEOUTS =
            counter("timeouts", FAULT, "Commands with no verdict in time.").per(COMMANDS);

    public static final Counter ROLLBACKS = counter(
                    "rollbacks", FAULT, "Predictions that the player saw and that were taken back.")
            .per(COMMANDS);
    public static final Counter FALSE_ROLLBACKS =
            declare(ROLLBACKS.subset("false", "The client undid a command that the server ran."), FAULT);
    public static final Counter UNFAIR_ROLLBACKS = declare(
            ROLLBACKS.subset("unfair", "The server refused a command that looked allowed to the player."), FAULT);
    public static final Counter CLOBBERED = declare(
            ROLLBACKS.subset("clobbered", "The rollback also wiped out a newer command that was accepted."), FAULT);

    public static final Counter CORRECTIONS = counter("corrections", FAULT, "Times the client's state was overruled.");
    public static final Counter SNAPS =
            counter("snaps", FAULT, "Corrections too large to smooth.").per(CORRECTIONS);

    public static final Counter INPUTS = counter("inputs", DETAIL, "One input per player and tick, made or not.");
    public static final Counter INPUTS_MADE = declare(
                    INPUTS.subset("made", "Read from the player and stepped."), PROGRESS)
            .per(INPUTS);
    public static final Counter INPUTS_LOST = declare(
                    INPUTS.subset("lost", "Made, and never reached the server."), FAULT)
            .per(INPUTS_MADE);
    public static final Counter INPUTS_LATE = declare(INPUTS.subset("late", "Made, and came after their turn."), FAULT)
            .per(INPUTS_MADE);
    public static final Counter HISTORY_FULL = declare(
                    INPUTS.subset("history_full", "Not made, for want of history."), FAULT)
            .per(INPUTS);

    /** What {@link #ROLLBACKS} means between peers. */
    public static final Counter REWINDS = ROLLBACKS.per(INPUTS);

    public static final Counter FRAMES = counter("frames", DETAIL, "A peer's ticks.");
    public static final Counter FRAMES_STALLED = declare(
                    FRAMES.subset("stalled", "Spent waiting for another peer."), FAULT)
            .per(FRAMES);
    public static final Counter DESYNCS =
            counter("desyncs", FAULT, "Times that a peer found another's checksum to differ from its own.");
    public static final Counter DISCONNECTS =
            counter("disconnects", FAULT, "Times that a peer gave another up for its silence.");

    public static final Counter SNAPSHOTS = counter("snapshots", DETAIL, "Snapshots received.");
    public static final Counter STALE = declare(SNAPSHOTS.subset("stale", "Ignored as old or duplicate."), NUISANCE)
            .per(SNAPSHOTS);
    public static final Counter UNREACHED =
            counter("unreached_players", FAULT, "Players whom no snapshot reached in a run, so nothing was compared.");
    public static final Counter PROTOCOL_ERRORS =
            counter("protocol_errors", FAULT, "Messages rejected as impossible, and exhausted history.");

    public static final Counter REPLAYED_TICKS =
            counter("replayed_ticks", COST, "Ticks that a client ran again: what reconciling costs its processor.");

    public static final Counter REMOTE_FRAMES =
            counter("remote.frames", DETAIL, "Frames that had another player to draw." + WITH_VIEWS);
    public static final Counter STARVED = counter(
                    "remote.starved",
                    FAULT,
                    "Frames with no snapshot ahead, so that others froze or were guessed." + WITH_INTERPOLATION)
            .per(REMOTE_FRAMES);

    public static final Counter SHOTS = counter("shots", DETAIL, "Shots that were fired." + WITH_SHOTS);
    public static final Counter SHOTS_ON_SCREEN = declare(
                    SHOTS.subset("on_screen", "It hit on the shooter's screen." + WITH_SHOTS), DETAIL)
            .per(SHOTS);
    public static final Counter SHOTS_HIT = declare(
                    SHOTS.subset("hit", "The server counted it as a hit." + WITH_SHOTS), PROGRESS)
            .per(SHOTS);
    public static final Counter SHOTS_DENIED = declare(
                    SHOTS.subset("denied", "It hit on the shooter's screen, and not on the server." + WITH_SHOTS),
                    FAULT)
            .per(SHOTS_ON_SCREEN);
    public static final Counter SHOTS_UNSEEN = declare(
                    SHOTS.subset(
                            "unseen",
                            "The server counted a hit on a player whom it missed on the screen." + WITH_SHOTS),
                    FAULT)
            .per(SHOTS_HIT);
    public static final Counter BEHIND_COVER = declare(
                    SHOTS.subset(
                            "behind_cover",
                            "It hit a player who was already behind a wall on their own screen: what a longer rewind costs."
                                    + WITH_SHOTS),
                    FAULT.payingFor(SHOTS_DENIED))
            .per(SHOTS_HIT);

    public static final Traffic UP = Traffic.of("up", "client to server", COST.payingFor(INPUTS_LOST));
    public static final Traffic DOWN = Traffic.of("down", "server to client", COST);

    public static final Histogram RTT = millis("rtt", NUISANCE, "The round trip as the client measures it.");
    public static final Histogram CONFIRM_TIME =
            millis("confirm_time", COST, "From a press that was sent to its verdict. A press that timed out has none.");
    public static final Histogram ROLLBACK_DELAY = millis(
            "rollback_delay",
            COST.asSizeOf(ROLLBACKS.name()).payingFor(FALSE_ROLLBACKS),
            "From a press to its rollback: what a longer timeout costs.");
    public static final Histogram CORRECTION_SIZE = histogram(
            "correction_size",
            Unit.METRES,
            COST.asSizeOf(CORRECTIONS.name()),
            "How far a correction moved the player's present position.");

    // Most predictions are exact, so a percentile of the error is often zero whatever the tolerance.
    public static final Histogram ERROR = histogram(
            "error",
            Unit.METRES,
            COST.payingFor(CORRECTIONS).comparedByMean(),
            "How far off the prediction of each reported state was: what a looser tolerance costs.");
    public static final Histogram REPLAY_DEPTH = histogram(
            "replay_depth", Unit.TICKS, NUISANCE.asSizeOf(CORRECTIONS.name()), "Ticks run again by a correction.");
    public static final Histogram INPUT_DELAY = millis(
            "input_delay",
            COST.payingFor(INPUTS_LATE),
            "From an input to its being applied for good: what a longer lead or input delay costs.");
    public static final Histogram LEAD =
            histogram("lead", Unit.TICKS, NUISANCE, "How far the client runs ahead of the server.");
    public static final Histogram COMMAND_LATENESS = histogram(
            "command_lateness",
            Unit.TICKS,
            NUISANCE,
            "How long after its tick a command reached the server, 0 if in time.");
    public static final Histogram SNAPSHOT_AGE =
            millis("snapshot_age", COST, "At each client tick, the age of its newest snapshot.");

    public static final Histogram REMOTE_AGE = millis(
            "remote_age",
            COST.payingFor(STARVED).comparedByMean(),
            "How old the moment is at which others are drawn: what a longer interpolation costs." + WITH_VIEWS);
    public static final Histogram REMOTE_ERROR = histogram(
            "remote_error",
            Unit.METRES,
            COST.comparedByMean(),
            "How far another player is drawn from where the server has them." + WITH_VIEWS);
    public static final Histogram REMOTE_JUMP = histogram(
            "remote_jump",
            Unit.METRES,
            COST.asSizeOf(STARVED.name()),
            "How far a drawn player leapt when a snapshot came again." + WITH_INTERPOLATION);
    public static final Histogram REWIND_DEPTH =
            millis("rewind_depth", COST, "How far back the server went to judge a shot." + WITH_SHOTS);

    /** What met the link in one direction. */
    public record Traffic(
            Counter packets,
            Counter lost,
            Counter duplicated,
            Counter reordered,
            Counter retransmitted,
            Counter bytes,
            Histogram delay) {
        private static Traffic of(String direction, String way, Meaning ofBytes) {
            Counter packets = counter("packets." + direction, NUISANCE, "Packets sent, " + way + ".");
            return new Traffic(
                    packets,
                    packets.subset("lost", "Dropped by the link.").per(packets),
                    packets.subset("duplicated", "Arrived twice.").per(packets),
                    packets.subset("reordered", "Held back by reorder, or overtaken by a later one.")
                            .per(packets),
                    packets.subset("retransmitted", "Sent again by the transport.")
                            .per(packets),
                    counter("bytes." + direction, ofBytes, "Bytes sent, headers included, " + way + "."),
                    millis(
                            "delay." + direction,
                            NUISANCE,
                            "From sending a message to its first delivery, " + way + "."));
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
                .per(CORRECTIONS)
                .as(CAUSE);
    }

    /** Whether a counter counts milliseconds rather than events. */
    public static boolean countsTime(Metric metric) {
        String name = metric.name() + ".";
        return name.startsWith(PLAY_TIME.name() + ".") || name.startsWith(DOWNTIME.name() + ".");
    }

    /** What the bench's own metric of this name means, for one that is read from a file. */
    public static Optional<Meaning> meaningOf(String name) {
        int dot = name.lastIndexOf('.');
        return Optional.ofNullable(DECLARED.get(name))
                .or(() -> dot < 0
                        ? Optional.empty()
                        : meaningOf(name.substring(0, dot)).map(Meaning::ofPart));
    }

    private static Counter counter(String name, Meaning meaning, String help) {
        return declare(Metric.counter(name, help), meaning);
    }

    private static Counter outcome(Counter counter, Meaning meaning) {
        return declare(counter, meaning).per(COMMANDS);
    }

    private static Counter declare(Counter counter, Meaning meaning) {
        DECLARED.put(counter.name(), meaning);
        return counter.as(meaning);
    }

    private static Histogram millis(String name, Meaning meaning, String help) {
        return histogram(name, Unit.MILLISECONDS, meaning, help);
    }

    private static Histogram histogram(String name, Unit unit, Meaning meaning, String help) {
        DECLARED.put(name, meaning);
        return new Histogram(name, unit, help, meaning);
    }
}

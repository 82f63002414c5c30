package dev.lagbench.explain.narrate;

import dev.lagbench.explain.record.Evidence;
import dev.lagbench.explain.record.FieldMismatch;
import dev.lagbench.explain.record.MessageRecord;
import dev.lagbench.explain.record.ModelSettings;
import dev.lagbench.explain.record.PressRecord;
import dev.lagbench.explain.record.RecordingContext;
import dev.lagbench.explain.story.Incident;
import dev.lagbench.measure.Cause;
import dev.lagbench.measure.DenialCause;
import dev.lagbench.measure.StarvationCause;
import dev.lagbench.observe.Divergence;
import dev.lagbench.observe.ShotFinding;
import dev.lagbench.observe.ShotSide;
import dev.lagbench.observe.Starvation;
import dev.lagbench.results.Wording;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Nanos;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.Optional;

/**
 * Finds the one setting that would have avoided an incident, had the link treated the same packets alike. Where that
 * cannot be told from the record, it offers none.
 */
final class Remedies {
    private static final long TIMEOUT_STEP = 10 * Nanos.MILLI;
    /** A looser tolerance than this many times the present one hides a fault, and cures none. */
    private static final double MOST_LOOSENING = 4;

    /** A shooter who is further than this from where they thought may miss, however far the server goes back. */
    private static final double IN_PLACE_METRES = 0.1;

    private static final long NONE = Long.MAX_VALUE;

    private final Evidence evidence;
    private final RecordingContext setup;
    private final ModelSettings modelSettings;

    Remedies(Evidence evidence) {
        this.evidence = evidence;
        this.setup = evidence.setup;
        this.modelSettings = setup.modelSettings();
    }

    Optional<Incident.Remedy> of(Incident.Kind kind) {
        if (evidence.starvation != null) {
            return interpolation(evidence.starvation);
        }
        ShotFinding shot = evidence.shot;
        return shot != null && shot.server() != null ? counted(shot, shot.server()) : ofPrediction(kind);
    }

    private Optional<Incident.Remedy> interpolation(Starvation starvation) {
        double present = modelSettings.number("interpolation");
        if (!(present >= 0) || starvation.cause() == StarvationCause.NOT_DRAWN || !evidence.background.isEmpty()) {
            return Optional.empty();
        }
        // It may have begun just after the frame before.
        long longer = starvation.end() - starvation.start() + setup.tickNanos();
        return offer(
                modelSettings,
                "netcode.interpolation",
                roundedUp((long) present + longer),
                "(it is " + Wording.duration((long) present) + ") would have lasted until the next snapshot came");
    }

    private static String roundedUp(long nanos) {
        return Wording.duration((nanos / TIMEOUT_STEP + 1) * TIMEOUT_STEP);
    }

    private Optional<Incident.Remedy> counted(ShotFinding shot, ShotSide server) {
        ShotSide screen = shot.screen();
        if (shot.denial() == DenialCause.GUESSED_POSITION && screen.guessed()) {
            return offer(
                    modelSettings, "netcode.extrapolation", "0", "would have shown the target where they had been");
        }
        boolean tooShort = screen.moment() < server.moment() && !screen.guessed();
        if (shot.denial() == null || !tooShort || screen.shooter().distanceTo(server.shooter()) > IN_PLACE_METRES) {
            return Optional.empty();
        }
        double present = modelSettings.number("rewind");
        return offer(
                modelSettings,
                "netcode.rewind",
                roundedUp(server.at() - screen.moment()),
                "(it is " + (present > 0 ? Wording.duration((long) present) : "off") + ") would have counted it");
    }

    private Optional<Incident.Remedy> ofPrediction(Incident.Kind kind) {
        PressRecord pressRecord = evidence.pressRecord;
        Evidence.Overruling overruling = evidence.overruling;
        if (overruling != null && setup.serverless()) {
            return inputDelay(overruling);
        }
        if (overruling != null && overruling.compared() && kind == Incident.Kind.CORRECTION) {
            return history().or(this::redundancy).or(() -> margin(overruling)).or(() -> tolerance(overruling));
        }
        if (pressRecord == null) {
            return Optional.empty();
        }
        if (pressRecord.timedOut) {
            return kind == Incident.Kind.TIMEOUT || accepted(pressRecord) ? timeout(pressRecord) : Optional.empty();
        }
        return grace(pressRecord).or(() -> lateTicks(pressRecord)).or(() -> carried(pressRecord));
    }

    private static boolean accepted(PressRecord pressRecord) {
        return pressRecord.ruling != null && pressRecord.ruling.verdict().accepted();
    }

    /** Offered only if the model has the key and takes the value. */
    private Optional<Incident.Remedy> offer(ModelSettings within, String path, String value, String effect) {
        return within.takes(
                        path.substring(path.lastIndexOf('.') + 1),
                        value,
                        setup.rules().tickRate())
                ? Optional.of(remedy(path, value, effect))
                : Optional.empty();
    }

    private static Incident.Remedy remedy(String path, String value, String effect) {
        return new Incident.Remedy(path, value, path + "=" + value + " " + effect);
    }

    private Optional<Incident.Remedy> timeout(PressRecord pressRecord) {
        long arrival = pressRecord.acks.arrival();
        if (arrival == Nanos.NEVER || arrival < pressRecord.closedAt) {
            return Optional.empty();
        }
        // The client's clock may run fast, and times it.
        long wait = (long) ((double) (arrival - pressRecord.pressedAt) * (1 + Math.max(0, evidence.skew)));
        return offer(
                modelSettings,
                modelSettings.pathFor(pressRecord.command, "timeout"),
                roundedUp(wait),
                "would have waited for the ack, which came " + Wording.duration(arrival - pressRecord.closedAt)
                        + " too late");
    }

    private Optional<Incident.Remedy> grace(PressRecord pressRecord) {
        if (pressRecord.ruling == null || !pressRecord.allowed) {
            return Optional.empty();
        }
        return pressRecord
                .ruling
                .allowance()
                .map(allowance -> remedy(
                        "game." + allowance.key(),
                        setup.durationOf(allowance.ticks()),
                        "would have accepted it: by the server's count it was "
                                + Wording.counted(allowance.ticks(), "tick") + " early"));
    }

    private Optional<Incident.Remedy> lateTicks(PressRecord pressRecord) {
        if (pressRecord.ruling == null
                || !pressRecord.ruling.verdict().reason().equals("late")
                || pressRecord.ticksLate() == 0) {
            return Optional.empty();
        }
        return offer(
                modelSettings,
                modelSettings.pathFor(pressRecord.command, "late_ticks"),
                pressRecord.ticksLate() + " ticks",
                "would have taken it late, and not refused it for that");
    }

    /** For a command that was lost with the input that it rode in. */
    private Optional<Incident.Remedy> carried(PressRecord pressRecord) {
        return pressRecord.ruling == null && pressRecord.number >= 0
                ? redundancy(reach(pressRecord.number, Nanos.NEVER))
                : Optional.empty();
    }

    private Optional<Incident.Remedy> redundancy() {
        long needed = 0;
        for (Divergence divergence : evidence.shown) {
            if (divergence.missedInput()) {
                needed = Math.max(needed, reach(divergence.number(), divergence.time()));
            } else if (divergence.press() == null) {
                return Optional.empty();
            }
        }
        boolean rode = evidence.commands.stream().allMatch(pressRecord -> pressRecord.ruling == null);
        return rode && culpritShown() ? redundancy(needed) : Optional.empty();
    }

    private Optional<Incident.Remedy> redundancy(long needed) {
        double present = modelSettings.number("redundancy");
        if (needed == NONE || !((double) needed > present)) {
            return Optional.empty();
        }
        return offer(
                modelSettings,
                "netcode.redundancy",
                Long.toString(needed),
                "(it is " + (long) present + ") would have brought what was lost in the next packet to arrive");
    }

    /** How many inputs the first packet to pass this one, by a deadline, had to hold to include it. */
    private long reach(long input, long deadline) {
        return evidence.inputs.stream()
                .filter(flight -> flight.lastInput() >= input && flight.arrivesAt <= deadline)
                .min(Comparator.comparingLong(flight -> flight.arrivesAt))
                .map(flight -> flight.carries(input) ? NONE : flight.lastInput() - input + 1)
                .orElse(NONE);
    }

    private boolean culpritShown() {
        return evidence.culprit != null && evidence.shown.contains(evidence.culprit);
    }

    private Optional<Incident.Remedy> margin(Evidence.Overruling correction) {
        ModelSettings lead = modelSettings.under("lead");
        long late = lateness();
        boolean ownFault = !evidence.background.isEmpty() || evidence.starvedAt >= evidence.began();
        if (late == NONE || late == 0 || ownFault || !(lead.number("fixed") < 0)) {
            return Optional.empty();
        }
        // One more, since the client steers its lead and is never exactly on it.
        long more = late + 1;
        if (!((double) (correction.replayed() + more) + snapshotGap() < historyTicks())) {
            return Optional.empty();
        }
        double present = lead.number("margin");
        return offer(
                lead,
                "netcode.lead.margin",
                (long) Math.ceil(present) + more + " ticks",
                "(it is " + Wording.amount(Dimension.TICKS, present) + ") would have had it there in time, for "
                        + setup.durationOf((double) more) + " more input delay");
    }

    /** How many ticks late the latest thing in the snapshot was, if lateness is all that went wrong. */
    private long lateness() {
        long late = culpritShown() ? 0 : NONE;
        for (Divergence divergence : evidence.shown) {
            if (divergence.missedInput() && divergence.stoodIn()) {
                long arrival = evidence.copiesOf(divergence.number()).arrival();
                late = Math.max(late, arrival == Nanos.NEVER ? NONE : setup.ticksIn(arrival - divergence.time()));
            } else if (divergence.press() == null && divergence.cause() != Cause.INPUT_LATE) {
                return NONE;
            }
        }
        for (PressRecord pressRecord : evidence.commands) {
            late = Math.max(late, pressRecord.ticksLate() == 0 ? NONE : pressRecord.ticksLate());
        }
        return late;
    }

    /** For a client that fell behind on a calm link, because its history is shorter than the link needs. */
    private Optional<Incident.Remedy> history() {
        MessageRecord news = evidence.news;
        if (news == null || evidence.inputs.isEmpty() || evidence.starvedAt < evidence.began() || lateness() == NONE) {
            return Optional.empty();
        }
        if (!news.fate().isEmpty()
                || !evidence.background.isEmpty()
                || evidence.inputs.stream().anyMatch(flight -> !flight.fate().isEmpty())) {
            return Optional.empty();
        }
        long up = evidence.inputs.stream().mapToLong(MessageRecord::trip).max().orElse(0);
        double needed = Math.ceil((double) setup.ticksIn(up + news.trip())
                        + modelSettings.under("lead").number("margin")
                        + snapshotGap())
                + 1;
        if (!(needed > historyTicks())) {
            return Optional.empty();
        }
        return offer(
                modelSettings,
                "netcode.history",
                setup.durationOf(needed),
                "(it is " + setup.durationOf(historyTicks())
                        + ") would have covered the round trip, so that the client did not fall behind");
    }

    private double historyTicks() {
        return Math.rint(modelSettings.number("history") * setup.rules().tickRate() / Nanos.SECOND);
    }

    private double snapshotGap() {
        return setup.rules().tickRate() / modelSettings.number("snapshot_rate");
    }

    private Optional<Incident.Remedy> tolerance(Evidence.Overruling correction) {
        if (correction.gaps().size() != 1) {
            return Optional.empty();
        }
        FieldMismatch gap = correction.gaps().get(0);
        if (gap.exact() || !(gap.apart() <= gap.tolerance() * MOST_LOOSENING)) {
            return Optional.empty();
        }
        double enough = new BigDecimal(gap.apart() * 1.001, new MathContext(2, RoundingMode.UP)).doubleValue();
        return offer(
                modelSettings.under("tolerance"),
                "netcode.tolerance." + gap.field().name(),
                gap.amount(enough),
                "(it is " + gap.amount(gap.tolerance()) + ") would have let this difference stand, until it grew");
    }

    /** A peer that has waited is further behind than its rewind is deep. */
    private Optional<Incident.Remedy> inputDelay(Evidence.Overruling rewind) {

        // More delay only lets a faster peer run further ahead.
        if (evidence.peer < 0
                || rewind.cause() == Cause.PEER_BEHIND
                || evidence.peerSlowerBy > 0
                || !evidence.background.isEmpty()
                || !(rewind.replayed() < modelSettings.number("max_prediction"))) {
            return Optional.empty();
        }
        // It is the sender's delay that gives an input its head start.
        double present = modelSettings.ofPlayer(evidence.peer).number("input_delay");
        return offer(
                modelSettings,
                modelSettings.pathFor(evidence.peer, "input_delay"),
                (long) present + rewind.replayed() + " frames",
                "(it is " + (long) present + ") would have had the input there before its frame");
    }
}

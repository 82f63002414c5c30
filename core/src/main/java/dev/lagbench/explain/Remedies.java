package dev.lagbench.explain;

import dev.lagbench.measure.Cause;
import dev.lagbench.observe.Divergence;
import dev.lagbench.settings.Dimension;
import dev.lagbench.story.Incident;
import dev.lagbench.story.Words;
import dev.lagbench.time.Nanos;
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

    private static final long NONE = Long.MAX_VALUE;

    private final Episode episode;
    private final Setup setup;
    private final Knobs knobs;

    Remedies(Episode episode) {
        this.episode = episode;
        this.setup = episode.setup;
        this.knobs = setup.knobs();
    }

    Optional<Incident.Remedy> of(Incident.Kind kind) {
        Attempt attempt = episode.attempt;
        Episode.Overruling overruling = episode.overruling;
        if (overruling != null && setup.serverless()) {
            return inputDelay(overruling);
        }
        if (overruling != null && overruling.compared() && kind == Incident.Kind.CORRECTION) {
            return history().or(this::redundancy).or(() -> margin(overruling)).or(() -> tolerance(overruling));
        }
        if (attempt == null) {
            return Optional.empty();
        }
        if (attempt.timedOut) {
            return kind == Incident.Kind.TIMEOUT || accepted(attempt) ? timeout(attempt) : Optional.empty();
        }
        return grace(attempt).or(() -> lateTicks(attempt)).or(() -> carried(attempt));
    }

    private static boolean accepted(Attempt attempt) {
        return attempt.ruling != null && attempt.ruling.verdict().accepted();
    }

    /** Offered only if the model has the key and takes the value. */
    private Optional<Incident.Remedy> offer(Knobs within, String path, String value, String effect) {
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

    private Optional<Incident.Remedy> timeout(Attempt attempt) {
        long arrival = attempt.acks.arrival();
        if (arrival == Nanos.NEVER || arrival < attempt.closedAt) {
            return Optional.empty();
        }
        // The client's clock may run fast, and times it.
        long wait = (long) ((double) (arrival - attempt.pressedAt) * (1 + Math.max(0, episode.skew)));
        return offer(
                knobs,
                knobs.pathFor(attempt.command, "timeout"),
                Words.duration((wait / TIMEOUT_STEP + 1) * TIMEOUT_STEP),
                "would have waited for the ack, which came " + Words.duration(arrival - attempt.closedAt)
                        + " too late");
    }

    private Optional<Incident.Remedy> grace(Attempt attempt) {
        if (attempt.ruling == null || !attempt.allowed) {
            return Optional.empty();
        }
        return attempt.ruling
                .allowance()
                .map(allowance -> remedy(
                        "game." + allowance.key(),
                        setup.durationOf(allowance.ticks()),
                        "would have accepted it: by the server's count it was "
                                + Words.counted(allowance.ticks(), "tick") + " early"));
    }

    private Optional<Incident.Remedy> lateTicks(Attempt attempt) {
        if (attempt.ruling == null || !attempt.ruling.verdict().reason().equals("late") || attempt.ticksLate() == 0) {
            return Optional.empty();
        }
        return offer(
                knobs,
                knobs.pathFor(attempt.command, "late_ticks"),
                attempt.ticksLate() + " ticks",
                "would have taken it late, and not refused it for that");
    }

    /** For a command that was lost with the input that it rode in. */
    private Optional<Incident.Remedy> carried(Attempt attempt) {
        return attempt.ruling == null && attempt.number >= 0
                ? redundancy(reach(attempt.number, Nanos.NEVER))
                : Optional.empty();
    }

    private Optional<Incident.Remedy> redundancy() {
        long needed = 0;
        for (Divergence divergence : episode.shown) {
            if (divergence.missedInput()) {
                needed = Math.max(needed, reach(divergence.number(), divergence.time()));
            } else if (divergence.press() == null) {
                return Optional.empty();
            }
        }
        boolean rode = episode.commands.stream().allMatch(attempt -> attempt.ruling == null);
        return rode && culpritShown() ? redundancy(needed) : Optional.empty();
    }

    private Optional<Incident.Remedy> redundancy(long needed) {
        double present = knobs.number("redundancy");
        if (needed == NONE || !((double) needed > present)) {
            return Optional.empty();
        }
        return offer(
                knobs,
                "netcode.redundancy",
                Long.toString(needed),
                "(it is " + (long) present + ") would have brought what was lost in the next packet to arrive");
    }

    /** How many inputs the first packet to pass this one, by a deadline, had to hold to include it. */
    private long reach(long input, long deadline) {
        return episode.inputs.stream()
                .filter(flight -> flight.lastInput() >= input && flight.arrivesAt <= deadline)
                .min(Comparator.comparingLong(flight -> flight.arrivesAt))
                .map(flight -> flight.carries(input) ? NONE : flight.lastInput() - input + 1)
                .orElse(NONE);
    }

    private boolean culpritShown() {
        return episode.culprit != null && episode.shown.contains(episode.culprit);
    }

    private Optional<Incident.Remedy> margin(Episode.Overruling correction) {
        Knobs lead = knobs.under("lead");
        long late = lateness();
        boolean ownFault = !episode.background.isEmpty() || episode.starvedAt >= episode.began();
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
                "(it is " + Words.amount(Dimension.TICKS, present) + ") would have had it there in time, for "
                        + setup.durationOf((double) more) + " more input delay");
    }

    /** How many ticks late the latest thing in the snapshot was, if lateness is all that went wrong. */
    private long lateness() {
        long late = culpritShown() ? 0 : NONE;
        for (Divergence divergence : episode.shown) {
            if (divergence.missedInput() && divergence.stoodIn()) {
                long arrival = episode.copiesOf(divergence.number()).arrival();
                late = Math.max(late, arrival == Nanos.NEVER ? NONE : setup.ticksIn(arrival - divergence.time()));
            } else if (divergence.press() == null && divergence.cause() != Cause.INPUT_LATE) {
                return NONE;
            }
        }
        for (Attempt attempt : episode.commands) {
            late = Math.max(late, attempt.ticksLate() == 0 ? NONE : attempt.ticksLate());
        }
        return late;
    }

    /** For a client that fell behind on a calm link, because its history is shorter than the link needs. */
    private Optional<Incident.Remedy> history() {
        Flight news = episode.news;
        if (news == null || episode.inputs.isEmpty() || episode.starvedAt < episode.began() || lateness() == NONE) {
            return Optional.empty();
        }
        if (!news.fate().isEmpty()
                || !episode.background.isEmpty()
                || episode.inputs.stream().anyMatch(flight -> !flight.fate().isEmpty())) {
            return Optional.empty();
        }
        long up = episode.inputs.stream().mapToLong(Flight::trip).max().orElse(0);
        double needed = Math.ceil((double) setup.ticksIn(up + news.trip())
                        + knobs.under("lead").number("margin")
                        + snapshotGap())
                + 1;
        if (!(needed > historyTicks())) {
            return Optional.empty();
        }
        return offer(
                knobs,
                "netcode.history",
                setup.durationOf(needed),
                "(it is " + setup.durationOf(historyTicks())
                        + ") would have covered the round trip, so that the client did not fall behind");
    }

    private double historyTicks() {
        return Math.rint(knobs.number("history") * setup.rules().tickRate() / Nanos.SECOND);
    }

    private double snapshotGap() {
        return setup.rules().tickRate() / knobs.number("snapshot_rate");
    }

    private Optional<Incident.Remedy> tolerance(Episode.Overruling correction) {
        if (correction.gaps().size() != 1) {
            return Optional.empty();
        }
        Gap gap = correction.gaps().get(0);
        if (gap.exact() || !(gap.apart() <= gap.tolerance() * MOST_LOOSENING)) {
            return Optional.empty();
        }
        double enough = new BigDecimal(gap.apart() * 1.001, new MathContext(2, RoundingMode.UP)).doubleValue();
        return offer(
                knobs.under("tolerance"),
                "netcode.tolerance." + gap.field().name(),
                gap.amount(enough),
                "(it is " + gap.amount(gap.tolerance()) + ") would have let this difference stand, until it grew");
    }

    /** A peer that has waited is further behind than its rewind is deep. */
    private Optional<Incident.Remedy> inputDelay(Episode.Overruling rewind) {
        double present = knobs.number("input_delay");
        // More delay only lets a faster peer run further ahead.
        if (episode.peer < 0
                || rewind.cause() == Cause.PEER_BEHIND
                || episode.peerSlowerBy > 0
                || !episode.background.isEmpty()
                || !(rewind.replayed() < knobs.number("max_prediction"))) {
            return Optional.empty();
        }
        return offer(
                knobs,
                "netcode.input_delay",
                (long) present + rewind.replayed() + " frames",
                "(it is " + (long) present + ") would have had the input there before its frame");
    }
}

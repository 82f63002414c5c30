package dev.lagbench.observe;

import dev.lagbench.game.State;
import dev.lagbench.game.Tolerance;
import dev.lagbench.measure.Cause;
import dev.lagbench.measure.Metrics;
import dev.lagbench.node.Correction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Traces each correction to the earliest divergence since the two ends last agreed. */
final class Divergences {
    private static final int KEPT_AT_EACH_END = 128;

    /** A missed input comes before the command that rode in it. */
    private static final Comparator<Divergence> EARLIEST = Comparator.<Divergence>comparingLong(
                    divergence -> divergence.number)
            .thenComparing(divergence -> divergence.input == null);

    private final Tolerance tolerance;
    private final InputTrace inputs;
    private final boolean compares;
    private final boolean commandsRideInInputs;
    private final List<Divergence> open = new ArrayList<>();
    /** One that left a difference within tolerance, which may yet grow. */
    private @Nullable Divergence lingering;

    /** The newest one that went for want of room. It stands for them all until a snapshot has shown it. */
    private @Nullable Divergence dropped;

    private int thinAt = 4 * KEPT_AT_EACH_END;

    Divergences(RunContext context, InputTrace inputs) {
        this.tolerance = context.tolerance();
        this.inputs = inputs;
        this.commandsRideInInputs = !context.catalog().has(Cause.COMMAND_LATE.counter());
        this.compares = context.catalog().has(Metrics.INPUTS);
    }

    void add(Divergence divergence) {
        if (!compares) {
            return;
        }
        if (open.size() >= thinAt) {
            thin();
        }
        open.add(divergence);
    }

    /**
     * The history bounds the inputs and commands that can be open. Nothing bounds the rest in a long outage or freeze,
     * so of those only the earliest and the newest stay, which are the ones asked for.
     */
    private void thin() {
        List<Divergence> unbounded = open.stream()
                .filter(divergence ->
                        divergence.press == null && (divergence.input == null || divergence.input.made == null))
                .toList();
        if (unbounded.size() > 2 * KEPT_AT_EACH_END) {
            List<Divergence> middle = unbounded.subList(KEPT_AT_EACH_END, unbounded.size() - KEPT_AT_EACH_END);
            dropped = middle.get(middle.size() - 1);
            open.removeAll(new HashSet<>(middle));
        }
        thinAt = 2 * Math.max(open.size(), 2 * KEPT_AT_EACH_END);
    }

    /** A snapshot, sent at this time, was within tolerance. */
    void agreed(long number, long sentAt, State predicted, State actual) {
        if (open.isEmpty() && lingering == null) {
            return;
        }
        List<Divergence> shown = take(number, sentAt);
        if (predicted.sameAs(actual)) {
            lingering = null;
        } else if ((lingering == null || lingering.streamed()) && !shown.isEmpty()) {
            // Each write to a streamed field outdates the one before.
            lingering =
                    shown.stream().filter(each -> !each.streamed()).findFirst().orElse(shown.get(shown.size() - 1));
        }
    }

    /** Why a snapshot, sent at this time, overruled the client. */
    TracedCause trace(Correction correction, long sentAt) {
        Divergence standIn = dropped;
        List<Divergence> shown = take(correction.number(), sentAt);
        Divergence culprit = firstDiffering(shown, correction, tolerance::agree);
        culprit = culprit != null ? culprit : firstDiffering(shown, correction, tolerance::identical);
        culprit = culprit != null ? culprit : firstDiffering(shown, correction, State::sameAs);
        culprit = culprit != null ? culprit : lingering;
        culprit = culprit != null ? culprit : standIn;
        lingering = null;
        if (culprit == null) {
            boolean known = correction.history().apply(correction.number()) != null;
            return new TracedCause(known ? Cause.DRIFT : Cause.RESYNC, null, shown);
        }
        return new TracedCause(causeOf(culprit), culprit, shown);
    }

    private static @Nullable Divergence firstDiffering(
            List<Divergence> shown, Correction correction, BiPredicate<State, State> same) {
        for (Divergence divergence : shown) {
            State predicted = correction.history().apply(divergence.number);
            if (predicted == null || divergence.after == null || !same.test(predicted, divergence.after)) {
                return divergence;
            }
        }
        return null;
    }

    private Cause causeOf(Divergence divergence) {
        if (divergence.input != null) {
            if (divergence.input.made == null) {
                return Cause.RESYNC;
            }
            return inputs.late(divergence.input) ? Cause.INPUT_LATE : Cause.INPUT_LOST;
        }
        TracedPress press = divergence.press;
        if (commandsRideInInputs && press != null && press.serverVerdict == null) {
            return press.requestsLost < press.requestsSent ? Cause.INPUT_LATE : Cause.INPUT_LOST;
        }
        Cause cause = press == null ? divergence.cause : press.misprediction();
        return cause == null ? Cause.DRIFT : cause;
    }

    /** Removes those that a snapshot shows the effect of, and returns the real ones, earliest first. */
    private List<Divergence> take(long number, long sentAt) {
        if (dropped != null && dropped.number <= number && dropped.time <= sentAt) {
            dropped = null;
        }
        List<Divergence> shown = new ArrayList<>();
        open.removeIf(divergence -> {
            boolean inSnapshot = divergence.number <= number && divergence.time <= sentAt;
            if (inSnapshot && divergence.real()) {
                shown.add(divergence);
            }
            return inSnapshot;
        });
        shown.sort(EARLIEST);
        return shown;
    }
}

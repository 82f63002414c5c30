package dev.lagbench.observe;

import dev.lagbench.game.Command;
import dev.lagbench.game.Shot;
import dev.lagbench.game.Verdict;
import dev.lagbench.measure.DenialCause;
import dev.lagbench.measure.Metrics;
import dev.lagbench.results.Wording;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows one player's presses to their one outcome each. */
final class CommandTrace {
    private final RunContext context;
    private final PlayerCounters counters;
    private final Set<TracedPress> open = new LinkedHashSet<>();

    /** Where shots are measured. */
    @Nullable
    ShotTrace shots;

    CommandTrace(RunContext context, PlayerCounters counters) {
        this.context = context;
        this.counters = counters;
    }

    TracedPress press(Command command, int target, long time) {
        TracedPress press = new TracedPress(command, target, time);
        counters.count(Metrics.COMMANDS);
        open.add(press);
        counters.listener.pressed(press, time);
        command.onScreen().ifPresent(shot -> onScreen(press, shot));
        return press;
    }

    void onScreen(TracedPress press, Shot shot) {
        if (shots != null) {
            shots.onScreen(press, shot);
        }
    }

    void ignored(TracedPress press) {
        if (shots != null) {
            shots.unjudged(press, DenialCause.REFUSED);
        }
    }

    void resolved(TracedPress press, Verdict verdict, long time) {
        if (!close(press)) {
            return;
        }
        // Only a press that the client refused by itself had nothing to wait for.
        if (press.predicted || press.requestsSent > 0 || press.serverVerdict != null || verdict.accepted()) {
            counters.of(Metrics.CONFIRM_TIME).addNanos(time - press.pressedAt);
        }
        counters.listener.resolved(press, verdict, time);
        if (shots != null) {
            shots.closed(press);
        }
        if (verdict.accepted()) {
            press.accepted = true;
            counters.of(Metrics.ACCEPTED).increment();
            if (press.number >= 0 && press.judgedOn > press.number) {
                counters.count(Metrics.RAN_LATE);
            }
            noteClobbering(press);
            return;
        }
        counters.of(Metrics.REFUSED).increment();
        counters.of(Metrics.refused(verdict.reason())).increment();
        rollBack(press, time);
        if (press.rolledBack && press.allowedWhenPressed) {
            counters.count(Metrics.UNFAIR_ROLLBACKS);
        }
    }

    void timedOut(TracedPress press, long time) {
        if (close(press)) {
            counters.of(Metrics.TIMED_OUT).increment();
            counters.count(press.whyNoVerdict().counter());
            counters.listener.timedOut(press, press.whyNoVerdict(), time);
            press.timedOut = true;
            if (shots != null) {
                shots.closed(press);
            }
            rollBack(press, time);
        }
    }

    private boolean close(TracedPress press) {
        if (!open.remove(press)) {
            counters.violation("resolved_once", describe(press) + " was resolved twice");
            return false;
        }
        return true;
    }

    private void rollBack(TracedPress press, long time) {
        if (!press.shown) {
            return;
        }
        press.rolledBack = true;
        counters.count(Metrics.ROLLBACKS);
        counters.listener.rolledBack(press, time);
        counters.of(Metrics.ROLLBACK_DELAY).addNanos(time - press.pressedAt);
        if (press.timesApplied > 0) {
            counters.count(Metrics.FALSE_ROLLBACKS);
        }
    }

    void judged(TracedPress press, Verdict verdict, long number) {
        if (press.serverVerdict == null) {
            press.serverVerdict = verdict;
            press.judgedOn = number;
        }
        if (!verdict.accepted()) {
            return;
        }
        press.timesApplied++;
        if (press.timesApplied == 1 && press.rolledBack) {
            counters.count(Metrics.FALSE_ROLLBACKS);
        } else if (press.timesApplied == 2 && context.catalog().has(Metrics.APPLIED_TWICE)) {
            counters.count(Metrics.APPLIED_TWICE);
            counters.listener.counted(
                    Metrics.APPLIED_TWICE, press, context.server().time());
        } else if (press.timesApplied == 2) {
            counters.violation("applied_once", describe(press) + " was applied twice by the server");
        }
    }

    void wiped(TracedPress rolledBack, TracedPress newer) {
        newer.wipedBy = rolledBack;
        counters.listener.wiped(rolledBack, newer);
        noteClobbering(newer);
    }

    private void noteClobbering(TracedPress newer) {
        TracedPress older = newer.wipedBy;
        if (newer.accepted && older != null && !older.clobbered) {
            older.clobbered = true;
            counters.count(Metrics.CLOBBERED);
        }
    }

    boolean allResolved() {
        return open.isEmpty();
    }

    void finish() {
        open.stream()
                .findFirst()
                .ifPresent(press -> counters.violation("resolved_once", describe(press) + " was never resolved"));
    }

    private static String describe(TracedPress press) {
        return "the " + press.command().name() + " pressed at " + Wording.time(press.pressedAt);
    }
}

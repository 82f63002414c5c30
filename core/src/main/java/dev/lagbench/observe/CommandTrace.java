package dev.lagbench.observe;

import dev.lagbench.game.Command;
import dev.lagbench.game.Verdict;
import dev.lagbench.measure.Metrics;
import dev.lagbench.settings.Dimension;
import java.util.LinkedHashSet;
import java.util.Set;

/** Follows one player's presses to their one outcome each. */
final class CommandTrace {
    private final Session session;
    private final Ledger ledger;
    private final Set<TracedPress> open = new LinkedHashSet<>();

    CommandTrace(Session session, Ledger ledger) {
        this.session = session;
        this.ledger = ledger;
    }

    TracedPress press(Command command, int target, long time) {
        TracedPress press = new TracedPress(command, target, time);
        ledger.count(Metrics.COMMANDS);
        open.add(press);
        ledger.witness.pressed(press, time);
        return press;
    }

    void resolved(TracedPress press, Verdict verdict, long time) {
        if (!close(press)) {
            return;
        }
        // Only a press that the client refused by itself had nothing to wait for.
        if (press.predicted || press.requestsSent > 0 || press.serverVerdict != null || verdict.accepted()) {
            ledger.of(Metrics.CONFIRM_TIME).addNanos(time - press.pressedAt);
        }
        ledger.witness.resolved(press, verdict, time);
        if (verdict.accepted()) {
            press.accepted = true;
            ledger.of(Metrics.ACCEPTED).increment();
            if (press.number >= 0 && press.judgedOn > press.number) {
                ledger.count(Metrics.RAN_LATE);
            }
            noteClobbering(press);
            return;
        }
        ledger.of(Metrics.REFUSED).increment();
        ledger.of(Metrics.refused(verdict.reason())).increment();
        rollBack(press, time);
        if (press.rolledBack && press.allowedWhenPressed) {
            ledger.count(Metrics.UNFAIR_ROLLBACKS);
        }
    }

    void timedOut(TracedPress press, long time) {
        if (close(press)) {
            ledger.of(Metrics.TIMED_OUT).increment();
            ledger.count(press.whyNoVerdict().counter());
            ledger.witness.timedOut(press, press.whyNoVerdict(), time);
            rollBack(press, time);
        }
    }

    private boolean close(TracedPress press) {
        if (!open.remove(press)) {
            ledger.violation("resolved_once", describe(press) + " was resolved twice");
            return false;
        }
        return true;
    }

    private void rollBack(TracedPress press, long time) {
        if (!press.shown) {
            return;
        }
        press.rolledBack = true;
        ledger.count(Metrics.ROLLBACKS);
        ledger.witness.rolledBack(press, time);
        ledger.of(Metrics.ROLLBACK_DELAY).addNanos(time - press.pressedAt);
        if (press.timesApplied > 0) {
            ledger.count(Metrics.FALSE_ROLLBACKS);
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
            ledger.count(Metrics.FALSE_ROLLBACKS);
        } else if (press.timesApplied == 2 && session.catalog().has(Metrics.APPLIED_TWICE)) {
            ledger.count(Metrics.APPLIED_TWICE);
            ledger.witness.counted(
                    Metrics.APPLIED_TWICE, press, session.server().time());
        } else if (press.timesApplied == 2) {
            ledger.violation("applied_once", describe(press) + " was applied twice by the server");
        }
    }

    void wiped(TracedPress rolledBack, TracedPress newer) {
        newer.wipedBy = rolledBack;
        ledger.witness.wiped(rolledBack, newer);
        noteClobbering(newer);
    }

    private void noteClobbering(TracedPress newer) {
        TracedPress older = newer.wipedBy;
        if (newer.accepted && older != null && !older.clobbered) {
            older.clobbered = true;
            ledger.count(Metrics.CLOBBERED);
        }
    }

    boolean allResolved() {
        return open.isEmpty();
    }

    void finish() {
        open.stream()
                .findFirst()
                .ifPresent(press -> ledger.violation("resolved_once", describe(press) + " was never resolved"));
    }

    private static String describe(TracedPress press) {
        return "the " + press.command().name() + " pressed at " + Dimension.TIME.format((double) press.pressedAt);
    }
}

package dev.lagbench.observe;

import dev.lagbench.measure.DowntimeCause;
import dev.lagbench.time.Nanos;
import java.util.ArrayDeque;
import java.util.function.Consumer;

/** Finds the stretches in which nothing reached a player, or nothing that they sent got through. */
final class Silence {
    /** No ordinary gap between messages is longer, and a player notices one that is. */
    private static final long CUT_OFF = 250 * Nanos.MILLI;

    /** Even with nothing due. The slowest snapshot rate that a scenario can set sends this often. */
    static final long LONGEST = 10 * Nanos.SECOND + CUT_OFF;

    /** A sender that waits longer than this is sparse or idle, and its wait is no fault of the link. */
    private static final long PAUSE = 75 * Nanos.MILLI;

    private static final int MOST_PAUSES = 256;
    private static final long NONE = Long.MIN_VALUE / 4;

    /** From one send to the next. */
    private record Pause(long start, long end) {}

    private final long playEnd;
    private final Consumer<Downtime.Span> found;
    private final ArrayDeque<Pause> pauses = new ArrayDeque<>(1);
    private long longestGap = CUT_OFF;
    private long lastSent = NONE;
    private long lastArrival = NONE;

    /** When the newest message to have arrived was sent. */
    private long newestHeard = NONE;

    Silence(long playEnd, Consumer<Downtime.Span> found) {
        this.playEnd = playEnd;
        this.found = found;
    }

    /** On a very slow link jitter alone leaves long gaps, and one that is shorter than a trip is lost in the lag. */
    void allowFor(long tripNanos) {
        longestGap = Math.min(LONGEST, Math.max(CUT_OFF, tripNanos));
    }

    void sent(long time) {
        if (time - lastSent > PAUSE) {
            paused(time);
        }
        lastSent = time;
    }

    private void paused(long until) {
        forgetPassedPauses();
        if (pauses.size() == MOST_PAUSES) {
            // The oldest dates the present silence, and the newest the next one.
            Pause oldest = pauses.remove();
            pauses.remove();
            pauses.addFirst(oldest);
        }
        pauses.add(new Pause(lastSent, until));
    }

    private void forgetPassedPauses() {
        while (!pauses.isEmpty() && pauses.element().start() < newestHeard) {
            pauses.remove();
        }
    }

    void arrived(long sentAt, long time) {
        if (time - lastArrival > CUT_OFF) {
            upTo(time, false, found);
        }
        lastArrival = Math.max(lastArrival, time);
        newestHeard = Math.max(newestHeard, sentAt);
    }

    /** Tells of the silence that has lasted until now, if it counts. */
    void stillOpen(long now, Consumer<Downtime.Span> open) {
        upTo(now, lastArrival == NONE, open);
    }

    private void upTo(long end, boolean neverHeard, Consumer<Downtime.Span> spans) {
        long due = nextDue();
        if (end - due > longestGap) {
            spans.accept(new Downtime.Span(DowntimeCause.CUT_OFF, due, end));
        }
        long silentSince = lastArrival == NONE ? 0 : lastArrival;
        if (neverHeard || Math.min(end, playEnd) - silentSince > LONGEST) {
            spans.accept(new Downtime.Span(DowntimeCause.SILENT, silentSince, end));
        }
    }

    /** When the message after the newest was due, had it taken as long as that one. */
    private long nextDue() {
        if (lastSent <= newestHeard) {
            return Nanos.NEVER;
        }
        forgetPassedPauses();
        Pause next = pauses.peek();
        if (next == null || next.start() != newestHeard) {
            return lastArrival;
        }
        // The first message has none before it to be timed by.
        return lastArrival == NONE ? next.end() + LONGEST : lastArrival + (next.end() - next.start());
    }
}

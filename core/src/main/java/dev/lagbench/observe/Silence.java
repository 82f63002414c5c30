package dev.lagbench.observe;

import dev.lagbench.results.DowntimeCause;
import dev.lagbench.settings.Nanos;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the stretches in which nothing reached a player, or nothing that they sent got through. */
final class Silence {
    /** No ordinary gap between messages is longer, and a player notices one that is. */
    static final long CUT_OFF = 250 * Nanos.MILLI;

    /** Even with nothing due. The slowest snapshot rate that a scenario can set sends this often. */
    static final long LONGEST = 10 * Nanos.SECOND + CUT_OFF;

    /** A sender that waits longer than this is sparse or idle, and its wait is no fault of the link. */
    private static final long PAUSE = 75 * Nanos.MILLI;

    /** So many messages in a row, none more than {@link #STEADY_GAP} after the last, are a stream that should go on. */
    private static final int STEADY_MESSAGES = 8;

    private static final long STEADY_GAP = Nanos.SECOND + PAUSE;

    /** A stream has stopped when it pauses for this long, and for {@link #MISSED_MESSAGES} of its usual gaps. */
    private static final long STOPPED = 2 * Nanos.SECOND;

    private static final int MISSED_MESSAGES = 10;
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

    private boolean steady;
    private boolean onlySign;
    private long streakStart;
    private long streakLength;
    /** Negative until it has sent steadily. */
    private long usualGap = -1;

    /** The messages going the other way, if this sender is a server and so should not stop while they come. */
    private @Nullable Silence asking;

    /** {@code steady} says that the netcode declares a stream in this direction, such as snapshots. */
    Silence(long playEnd, boolean steady, Consumer<Downtime.Span> found) {
        this.playEnd = playEnd;
        this.steady = steady;
        this.found = found;
    }

    void answers(Silence otherWay) {
        asking = otherWay;
    }

    /** Nothing else shows that this sender is alive, so its stream should not stop even if the other end's does. */
    void isTheOnlySign() {
        onlySign = true;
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
        streakLength++;
    }

    /** Tells of the sender's present pause, if it has let its stream stop while the other end goes on. */
    private boolean stopped(long until, Consumer<Downtime.Span> spans) {
        if (streakLength >= STEADY_MESSAGES) {
            steady = true;
            usualGap = (lastSent - streakStart) / (streakLength - 1);
        }
        if (usualGap >= 0
                && Math.min(until, playEnd) - lastSent > Math.max(STOPPED, MISSED_MESSAGES * usualGap)
                && (onlySign || (asking != null && asking.sentBetween(lastSent, until)))) {
            spans.accept(new Downtime.Span(DowntimeCause.SILENT, lastSent + usualGap, until - usualGap));
            return true;
        }
        return false;
    }

    /** Whether it sent steadily all through this time. */
    private boolean sentBetween(long start, long end) {
        return streakStart <= start && end - lastSent <= STEADY_GAP;
    }

    private void paused(long until) {
        if (until - lastSent > STEADY_GAP) {
            stopped(until, found);
            streakStart = until;
            streakLength = 0;
        }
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
            upTo(time, time - pauseAfterALoss(sentAt), found);
        }
        lastArrival = Math.max(lastArrival, time);
        newestHeard = Math.max(newestHeard, sentAt);
    }

    /** Between a lost message and a sparse sender's next, nothing was due. */
    private long pauseAfterALoss(long sentAt) {
        for (Iterator<Pause> newest = pauses.descendingIterator(); newest.hasNext(); ) {
            Pause pause = newest.next();
            if (pause.end() <= sentAt) {
                return pause.end() == sentAt && pause.start() > newestHeard ? pause.end() - pause.start() : 0;
            }
        }
        return 0;
    }

    /** Tells of the silence that has lasted until now, if it counts. */
    void stillOpen(long now, Consumer<Downtime.Span> open) {
        // What was lost just before a sender stopped does not make its silence the link's fault.
        boolean fellSilent = lastSent != NONE && stopped(now, open) && lastSent - newestHeard <= CUT_OFF;
        Pause last = pauses.peekLast();
        boolean oneMissing = last != null && last.start() == newestHeard && last.end() == lastSent;
        upTo(now, oneMissing || fellSilent ? NONE : now, open);
    }

    boolean everSent() {
        return lastSent != NONE;
    }

    boolean everHeard() {
        return lastArrival != NONE;
    }

    private void upTo(long end, long lastDue, Consumer<Downtime.Span> spans) {
        long due = nextDue();
        if (lastDue - due > longestGap) {
            spans.accept(new Downtime.Span(DowntimeCause.CUT_OFF, due, lastDue));
        }
        long silentSince = everHeard() ? lastArrival : 0;
        if (steady && Math.min(end, playEnd) - silentSince > LONGEST) {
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

package dev.lagbench.observe;

import dev.lagbench.measure.Cause;
import dev.lagbench.measure.Metrics;
import dev.lagbench.results.Catalog;
import dev.lagbench.results.DowntimeCause;
import dev.lagbench.settings.Nanos;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Measures the time in which one player could not play. No moment counts twice, however many causes it has. */
public final class Downtime {
    /** Spans are added up when there are this many, so that memory does not grow with time. */
    private static final int MOST_SPANS = 256;

    /** By now every span that began so long ago is known. */
    private static final long KNOWN_AFTER = Silence.LONGEST + 2 * Nanos.SECOND;

    /** A stretch of downtime, in true time. It may reach outside play. */
    public record Span(DowntimeCause cause, long start, long end) {}

    final Silence incoming;
    final Silence outgoing;

    private final RunContext context;
    private final PlayerCounters counters;
    private final boolean makesInputs;
    private final List<Span> spans = new ArrayList<>();
    private final Map<DowntimeCause, Long> openSince = new EnumMap<>(DowntimeCause.class);
    private final Map<DowntimeCause, Long> nanos = new EnumMap<>(DowntimeCause.class);
    private @Nullable Span waiting;
    private long usualRoundTrip;
    private long interruptedUntil = Long.MIN_VALUE;
    private long waitedAt = Long.MIN_VALUE;
    private long lastInput;
    private long countedUntil;
    private int countAt = MOST_SPANS;

    Downtime(RunContext context, PlayerCounters counters) {
        this.context = context;
        this.counters = counters;
        Catalog catalog = context.catalog();
        this.makesInputs = catalog.has(Metrics.INPUTS_MADE);
        this.incoming = new Silence(context.playEnd(), catalog.has(Metrics.UNREACHED), this::add);
        this.outgoing = new Silence(context.playEnd(), makesInputs, this::add);
        if (catalog.has(Metrics.DOWN.packets())) {
            incoming.answers(outgoing);
        }
    }

    /** Takes the usual round trip of the player's link. */
    public void allowFor(long roundTripNanos) {
        usualRoundTrip = roundTripNanos;
        incoming.allowFor(roundTripNanos / 2);
        outgoing.allowFor(roundTripNanos / 2);
    }

    /** One of the timeline's freezes or disconnects begins or ends now. */
    public void set(DowntimeCause cause, boolean down) {
        long now = context.clock().now();
        Long since = down ? openSince.putIfAbsent(cause, now) : openSince.remove(cause);
        if (!down && since != null) {
            interruptedUntil = now;
            add(new Span(cause, since, now));
        }
    }

    /**
     * Why a client that made no input for some tick had fallen out of step.
     *
     * @param since when the server passed that tick
     * @param trip how long the snapshot that shows it took
     */
    Cause whyOutOfStep(long since, long trip) {
        // A client takes a round trip or so to find its place again.
        long lately = since - usualRoundTrip - Nanos.SECOND;
        if (!openSince.isEmpty() || interruptedUntil >= lately) {
            return Cause.RESYNC;
        }
        if (trip > usualRoundTrip + Silence.CUT_OFF) {
            return Cause.BACKLOG;
        }
        return waitedAt >= lately ? Cause.HISTORY_FULL : Cause.RESYNC;
    }

    void madeInput(long time) {
        if (madeNoInputUntil(time)) {
            add(new Span(DowntimeCause.SILENT, lastInput, time));
        }
        lastInput = Math.max(0, time);
        if (waiting != null && time > waiting.end()) {
            add(waiting);
            waiting = null;
        }
    }

    private boolean madeNoInputUntil(long time) {
        return Math.min(time, context.playEnd()) - lastInput > Silence.LONGEST;
    }

    /** The netcode let the tick at this time pass. Ticks that run in a batch each stand for a tick's length. */
    void waited(long time) {
        long tick = Math.round(Nanos.SECOND / context.rules().tickRate());
        waitedAt = time;
        Span earlier = waiting;
        boolean goesOn = earlier != null && time < earlier.end() + tick / 2;
        waiting = earlier != null && goesOn
                ? new Span(DowntimeCause.WAITING, earlier.start(), Math.max(time, earlier.end()) + tick)
                : new Span(DowntimeCause.WAITING, time, time + tick);
        if (earlier != null && !goesOn) {
            add(earlier);
        }
    }

    private void add(Span span) {
        if (!touchesPlay(span)) {
            return;
        }
        counters.listener.couldNotPlay(span, context.clock().now());
        spans.add(span);
        if (spans.size() >= countAt) {
            countUntil(Math.min(context.playEnd(), context.clock().now() - KNOWN_AFTER));
            countAt = spans.size() + MOST_SPANS;
        }
    }

    private boolean touchesPlay(Span span) {
        return span.end() > 0 && span.start() < context.playEnd();
    }

    /** The spans that have not ended. */
    private List<Span> open() {
        long now = context.clock().now();
        List<Span> open = new ArrayList<>();
        incoming.stillOpen(now, open::add);
        outgoing.stillOpen(now, open::add);
        if (!incoming.everHeard() || (outgoing.everSent() && !outgoing.everHeard())) {
            open.add(new Span(DowntimeCause.SILENT, 0, now));
        }
        openSince.forEach((cause, since) -> open.add(new Span(cause, since, now)));
        if (waiting != null) {
            open.add(waiting);
        }
        if (makesInputs && madeNoInputUntil(now)) {
            open.add(new Span(DowntimeCause.SILENT, lastInput, now));
        }
        return open;
    }

    private void countUntil(long until) {
        List<Span> all = open();
        all.addAll(spans);
        if (all.isEmpty() || until <= countedUntil) {
            return;
        }
        all.sort(Comparator.comparingLong(Span::start));
        long byEarlierCauses = 0;
        for (DowntimeCause cause : DowntimeCause.values()) {
            long covered = covered(all, cause, until);
            nanos.merge(cause, covered - byEarlierCauses, Long::sum);
            byEarlierCauses = covered;
        }
        spans.removeIf(span -> span.end() <= until);
        countedUntil = until;
    }

    /** The uncounted time that has this cause or an earlier one. */
    private long covered(List<Span> byStart, DowntimeCause last, long until) {
        long covered = 0;
        long reached = countedUntil;
        for (Span span : byStart) {
            long end = Math.min(span.end(), until);
            long start = Math.max(span.start(), reached);
            if (span.cause().compareTo(last) <= 0 && end > start) {
                covered += end - start;
                reached = end;
            }
        }
        return covered;
    }

    void finish() {
        open().stream()
                .filter(this::touchesPlay)
                .forEach(span ->
                        counters.listener.couldNotPlay(span, context.clock().now()));
        countUntil(context.playEnd());
        counters.of(Metrics.PLAY_TIME).add(millis(context.playEnd()));
        long sum = 0;
        for (Map.Entry<DowntimeCause, Long> cause : nanos.entrySet()) {
            // The running total is what is rounded, so that the parts add up to it.
            counters.of(cause.getKey().counter()).add(millis(sum + cause.getValue()) - millis(sum));
            sum += cause.getValue();
        }
        counters.of(Metrics.DOWNTIME).add(millis(sum));
        if (sum > context.playEnd() / 2) {
            counters.count(Metrics.PLAYERS_DOWN);
        }
    }

    private static long millis(long nanos) {
        return (nanos + Nanos.MILLI / 2) / Nanos.MILLI;
    }
}

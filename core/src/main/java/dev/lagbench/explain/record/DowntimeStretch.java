package dev.lagbench.explain.record;

import dev.lagbench.explain.story.Incident;
import dev.lagbench.observe.Downtime;
import dev.lagbench.results.DowntimeCause;
import dev.lagbench.results.Wording;
import dev.lagbench.settings.Nanos;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Spans of one player's downtime that follow closely on one another, which a player feels as one. */
final class DowntimeStretch {
    /** A span that starts later than this after the last one ended begins another. */
    static final long GAP = 500 * Nanos.MILLI;

    /** The earliest start and the latest end of each cause. */
    private final SortedMap<DowntimeCause, Downtime.Span> causes = new TreeMap<>();

    private final Set<DowntimeCause> repeated = EnumSet.noneOf(DowntimeCause.class);
    private long start = Long.MAX_VALUE;
    private long end = Long.MIN_VALUE;

    void add(Downtime.Span span) {
        Downtime.Span earlier = causes.getOrDefault(span.cause(), span);
        if (span.start() > earlier.end()) {
            repeated.add(span.cause());
        }
        causes.put(
                span.cause(),
                new Downtime.Span(
                        span.cause(), Math.min(earlier.start(), span.start()), Math.max(earlier.end(), span.end())));
        start = Math.min(start, span.start());
        end = Math.max(end, span.end());
    }

    long start() {
        return Math.max(0, start);
    }

    long end() {
        return end;
    }

    boolean continuous() {
        return repeated.isEmpty();
    }

    DowntimeCause cause() {
        return causes.firstKey();
    }

    /** The timeline's freezes and disconnects are told with the background. */
    List<Incident.Fact> facts(boolean serverless) {
        List<Incident.Fact> facts = new ArrayList<>();
        causes.forEach((cause, span) -> {
            long from = Math.max(0, span.start());
            String length =
                    (repeated.contains(cause) ? ", on and off," : "") + " for " + Wording.duration(span.end() - from);
            String text = switch (cause) {
                case CUT_OFF -> "messages were due and none got through" + length;
                case WAITING ->
                    (serverless ? "this peer waited for another's input" : "the client waited for room in its history")
                            + length;
                case SILENT -> "an end sent nothing, or made no input," + length.replaceFirst("^,", "");
                case FROZEN, DISCONNECTED, SERVER_FROZEN -> "";
            };
            if (!text.isEmpty() && (cause != DowntimeCause.SILENT || causes.size() == 1)) {
                facts.add(new Incident.Fact(from, text));
            }
        });
        return facts;
    }
}

package dev.lagbench.explain.record;

import dev.lagbench.explain.story.Incident;
import dev.lagbench.explain.story.Stretch;
import dev.lagbench.results.Wording;
import dev.lagbench.settings.Nanos;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** One player's packets, hitches and samples, cut into chunks. */
final class PlayerLog {
    /** A chunk waits this many more, at most, for a stream to deliver its messages. */
    private static final int MOST_OPEN = 12;

    private static final int MOST_ON_LINK = 64;

    private final Set<Stretch.Hitch> onLink = new LinkedHashSet<>();
    private final int player;
    private final PositionSampler sampler;
    private final RecordingSink sink;
    private final boolean on;
    private final ArrayDeque<Chunk> open = new ArrayDeque<>();
    /** Those that reach past the newest chunk. */
    private final Set<Stretch.Hitch> ahead = new LinkedHashSet<>();

    PlayerLog(int player, PositionSampler sampler, RecordingSink sink) {
        this.player = player;
        this.sampler = sampler;
        this.sink = sink;
        this.on = sink.watchesPlay();
        open.add(new Chunk(player, 0));
    }

    void sent(MessageRecord flight) {
        if (on && flight.sentAt >= 0) {
            sampler.glance();
            chunkAt(flight.sentAt).up.add(flight);
        }
    }

    void addressed(MessageRecord flight) {
        if (on && flight.sentAt >= 0) {
            chunkAt(flight.sentAt).down.add(flight);
        }
    }

    /** TCP lost a segment, which it will send again. */
    void lostSegment(boolean up, long sentAt) {
        if (on && sentAt >= 0) {
            chunkAt(sentAt).lostSegments.add(new Stretch.Trip(up, sentAt, Stretch.LOST));
        }
    }

    /** A burst, a stall or an outage met one of the player's packets. */
    void metOnLink(Stretch.Hitch hitch) {
        if (onLink.add(hitch) && onLink.size() > MOST_ON_LINK) {
            onLink.remove(onLink.iterator().next());
        }
        met(hitch);
    }

    /** The first few of those that touch a span of time. */
    List<Incident.Fact> linkDuring(long from, long to) {
        return onLink.stream()
                .filter(hitch -> hitch.start() <= to && hitch.end() >= from)
                .limit(3)
                .map(hitch -> new Incident.Fact(
                        hitch.start(),
                        "the link had " + (hitch.kind().equals("outage") ? "an " : "a ") + hitch.kind()
                                + (hitch.end() >= Nanos.NEVER
                                        ? " from here on"
                                        : " until " + Wording.time(hitch.end()))))
                .toList();
    }

    void met(Stretch.Hitch hitch) {
        if (!on) {
            return;
        }
        for (Chunk chunk : open) {
            if (hitch.start() < chunk.end && hitch.end() > chunk.start) {
                chunk.hitches.add(hitch);
            }
        }
        if (hitch.end() > open.getLast().end) {
            ahead.add(hitch);
        }
    }

    void add(Evidence evidence) {
        if (on) {
            chunkAt(evidence.at).episodes.add(evidence);
        }
    }

    void sample(long now, int players) {
        if (on) {
            chunkAt(now).samples.add(sampler.sample(now, players));
            while (open.size() > MOST_OPEN
                    || (now >= open.element().end + Chunk.LENGTH / 2
                            && open.element().settled())) {
                sink.closed(open.remove());
            }
        }
    }

    private Chunk chunkAt(long time) {
        while (time >= open.getLast().end) {
            open.add(new Chunk(player, open.getLast().end));
            List<Stretch.Hitch> carried = List.copyOf(ahead);
            ahead.clear();
            carried.forEach(this::met);
        }
        if (time >= open.getLast().start) {
            return open.getLast();
        }
        return open.stream().filter(chunk -> time < chunk.end).findFirst().orElseThrow();
    }

    void finish(long now) {
        if (on) {
            open.getLast().end = Math.min(open.getLast().end, now);
            open.forEach(sink::closed);
        }
    }
}

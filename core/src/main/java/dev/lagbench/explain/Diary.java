package dev.lagbench.explain;

import dev.lagbench.story.Incident;
import dev.lagbench.story.Stretch;
import dev.lagbench.story.Words;
import dev.lagbench.time.Nanos;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** One player's packets, hitches and samples, cut into chunks. */
final class Diary {
    /** A chunk waits this many more, at most, for a stream to deliver its messages. */
    private static final int MOST_OPEN = 12;

    private static final int MOST_ON_LINK = 64;

    private final Set<Stretch.Hitch> onLink = new LinkedHashSet<>();
    private final int player;
    private final Camera camera;
    private final Audience audience;
    private final boolean on;
    private final ArrayDeque<Chunk> open = new ArrayDeque<>();
    /** Those that reach past the newest chunk. */
    private final Set<Stretch.Hitch> ahead = new LinkedHashSet<>();

    Diary(int player, Camera camera, Audience audience) {
        this.player = player;
        this.camera = camera;
        this.audience = audience;
        this.on = audience.watchesPlay();
        open.add(new Chunk(player, 0));
    }

    void sent(Flight flight) {
        if (on && flight.sentAt >= 0) {
            camera.glance();
            chunkAt(flight.sentAt).up.add(flight);
        }
    }

    void addressed(Flight flight) {
        if (on && flight.sentAt >= 0) {
            chunkAt(flight.sentAt).down.add(flight);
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
                                + (hitch.end() >= Nanos.NEVER ? " from here on" : " until " + Words.time(hitch.end()))))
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

    void add(Episode episode) {
        if (on) {
            chunkAt(episode.at).episodes.add(episode);
        }
    }

    void sample(long now, int players) {
        if (on) {
            chunkAt(now).samples.add(camera.sample(now, players));
            while (open.size() > MOST_OPEN
                    || (now >= open.element().end + Chunk.LENGTH / 2
                            && open.element().settled())) {
                audience.closed(open.remove());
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
            open.forEach(audience::closed);
        }
    }
}

package dev.lagbench.explain;

import dev.lagbench.chance.Spells;
import dev.lagbench.story.Incident;
import dev.lagbench.story.Stretch;
import dev.lagbench.story.Words;
import dev.lagbench.time.Nanos;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What the timeline has lately done to one player and to the machines. */
final class Background {
    private static final int KEPT = 64;
    private static final int MOST_TOLD = 3;

    private static final class Followed {
        final String kind;
        final Spells spells;
        long knownUntil = -1;

        Followed(String kind, Spells spells) {
            this.kind = kind;
            this.spells = spells;
        }
    }

    private final Diary diary;
    private final List<Followed> followed = new ArrayList<>();
    private final ArrayDeque<Stretch.Hitch> hitches = new ArrayDeque<>();
    private final ArrayDeque<Incident.Fact> events = new ArrayDeque<>();

    Background(Diary diary) {
        this.diary = diary;
    }

    void follow(String kind, Spells spells) {
        if (spells.nextChange(-1) != Nanos.NEVER) {
            followed.add(new Followed(kind, spells));
        }
    }

    void eventDue(String name, long at) {
        keep(events, new Incident.Fact(at, "the timeline's " + name + " fell due"));
    }

    private static <T> void keep(ArrayDeque<T> latest, T item) {
        latest.add(item);
        if (latest.size() > KEPT) {
            latest.remove();
        }
    }

    /** Takes note of the spells that have begun. */
    void catchUp(long now) {
        for (Followed each : followed) {
            for (long start = each.spells.nextChange(each.knownUntil);
                    start <= now;
                    start = each.spells.nextChange(each.knownUntil)) {
                each.knownUntil = each.spells.endOf(start);
                each.spells.forget(start);
                Stretch.Hitch hitch = new Stretch.Hitch(each.kind, start, each.knownUntil);
                keep(hitches, hitch);
                diary.met(hitch);
            }
        }
    }

    /** The first few freezes and disconnects that touch a span of time. */
    List<Incident.Fact> during(long from, long to) {
        catchUp(to);
        return hitches.isEmpty()
                ? List.of()
                : hitches.stream()
                        .filter(hitch -> hitch.start() <= to && hitch.end() >= from)
                        .limit(MOST_TOLD)
                        .map(Background::fact)
                        .toList();
    }

    private static Incident.Fact fact(Stretch.Hitch hitch) {
        String what = switch (hitch.kind()) {
            case "freeze" -> "the player's machine froze";
            case "server_freeze" -> "the server froze";
            default -> "the player was disconnected";
        };
        return new Incident.Fact(hitch.start(), what + " until " + Words.time(hitch.end()));
    }

    /** The game's event that last fell due in a span of time. */
    Optional<Incident.Fact> event(long from, long to) {
        return events.stream()
                .filter(event -> event.at() >= from && event.at() <= to)
                .reduce((earlier, later) -> later);
    }
}

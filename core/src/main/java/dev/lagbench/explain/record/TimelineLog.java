package dev.lagbench.explain.record;

import dev.lagbench.explain.story.Incident;
import dev.lagbench.explain.story.Stretch;
import dev.lagbench.results.Wording;
import dev.lagbench.scenario.TimelineSettings;
import dev.lagbench.schedule.ActivePeriods;
import dev.lagbench.settings.Nanos;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What the timeline has lately done to one player and to the machines. */
final class TimelineLog {
    private static final int KEPT = 64;
    private static final int MOST_TOLD = 3;

    private static final class Followed {
        final String kind;
        final ActivePeriods periods;
        long knownUntil = -1;

        Followed(String kind, ActivePeriods periods) {
            this.kind = kind;
            this.periods = periods;
        }
    }

    private final PlayerLog playerLog;
    private final List<Followed> followed = new ArrayList<>();
    private final ArrayDeque<Stretch.Hitch> hitches = new ArrayDeque<>();
    private final ArrayDeque<Incident.Fact> events = new ArrayDeque<>();

    private final ArrayDeque<Incident.Fact> badMessages = new ArrayDeque<>();

    TimelineLog(PlayerLog playerLog) {
        this.playerLog = playerLog;
    }

    void follow(String kind, ActivePeriods periods) {
        if (periods.nextChange(-1) != Nanos.NEVER) {
            followed.add(new Followed(kind, periods));
        }
    }

    void eventDue(String name, long at) {
        keep(
                name.equals(TimelineSettings.BAD_MESSAGE) ? badMessages : events,
                new Incident.Fact(at, "the timeline's " + name + " fell due"));
    }

    private static <T> void keep(ArrayDeque<T> latest, T item) {
        latest.add(item);
        if (latest.size() > KEPT) {
            latest.remove();
        }
    }

    /** Takes note of the periods that have begun. */
    void catchUp(long now) {
        for (Followed each : followed) {
            for (long start = each.periods.nextChange(each.knownUntil);
                    start <= now;
                    start = each.periods.nextChange(each.knownUntil)) {
                each.knownUntil = each.periods.endOf(start);
                each.periods.forget(start);
                Stretch.Hitch hitch = new Stretch.Hitch(each.kind, start, each.knownUntil);
                keep(hitches, hitch);
                playerLog.met(hitch);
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
                        .map(TimelineLog::fact)
                        .toList();
    }

    private static Incident.Fact fact(Stretch.Hitch hitch) {
        String what = switch (hitch.kind()) {
            case "freeze" -> "the player's machine froze";
            case "server_freeze" -> "the server froze";
            default -> "the player was disconnected";
        };
        return new Incident.Fact(hitch.start(), what + " until " + Wording.time(hitch.end()));
    }

    /** The game's event that last fell due in a span of time. */
    Optional<Incident.Fact> event(long from, long to) {
        return last(events, from, to);
    }

    Optional<Incident.Fact> badMessage(long from, long to) {
        return last(badMessages, from, to);
    }

    private static Optional<Incident.Fact> last(ArrayDeque<Incident.Fact> facts, long from, long to) {
        return facts.stream()
                .filter(event -> event.at() >= from && event.at() <= to)
                .reduce((earlier, later) -> later);
    }
}

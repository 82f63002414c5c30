package dev.lagbench.explain.record;

import dev.lagbench.explain.story.Incident;
import dev.lagbench.explain.story.Stretch;
import dev.lagbench.results.Wording;
import dev.lagbench.scenario.TimelineSettings;
import dev.lagbench.schedule.ActivePeriods;
import dev.lagbench.schedule.RateSchedule;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Nanos;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;

/** What the timeline has lately done to one player and to the machines. */
final class TimelineLog {
    private static final int KEPT = 64;
    private static final int MOST_TOLD = 3;

    /** A client that follows the server's ticks takes about this long to find their pace again. */
    private static final long PACE_FOUND_AFTER = 2 * Nanos.SECOND;

    private static final class Followed {
        final String kind;
        final ActivePeriods periods;
        long knownUntil = -1;

        Followed(String kind, ActivePeriods periods) {
            this.kind = kind;
            this.periods = periods;
        }
    }

    /** A rate, with the words for a time in which it is low, and how long its effects outlast that time. */
    private static final class FollowedRate {
        final String kind;
        final RateSchedule rates;
        final DoubleFunction<String> words;
        final long aftermath;
        long knownUntil;

        FollowedRate(String kind, RateSchedule rates, DoubleFunction<String> words, long aftermath) {
            this.kind = kind;
            this.rates = rates;
            this.words = words;
            this.aftermath = aftermath;
        }
    }

    private record Noted(Stretch.Hitch hitch, String what, long aftermath) {}

    private final PlayerLog playerLog;
    private final List<FollowedRate> rates = new ArrayList<>();
    private final List<Followed> followed = new ArrayList<>();
    private final ArrayDeque<Noted> hitches = new ArrayDeque<>();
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

    void followRates(RateSchedule frames, RateSchedule serverTicks) {
        rates.add(new FollowedRate(
                TimelineSettings.FRAME_RATE.name(),
                frames,
                rate -> "the player's frame rate fell to " + hertz(rate),
                Nanos.SECOND));
        rates.add(new FollowedRate(
                TimelineSettings.SERVER_TICK_RATE.name(),
                serverTicks,
                rate -> "the server fell behind, ticking at " + hertz(rate) + " in place of "
                        + hertz(serverTicks.usual()),
                PACE_FOUND_AFTER));
    }

    private static String hertz(double rate) {
        return Wording.amount(Dimension.RATE, rate);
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
                note(new Stretch.Hitch(each.kind, start, each.knownUntil), words(each.kind), 0);
            }
        }
        for (FollowedRate each : rates) {
            while (each.knownUntil <= now && each.knownUntil < Nanos.NEVER) {
                long start = each.knownUntil;
                double rate = each.rates.at(start);
                each.knownUntil = each.rates.until();
                if (rate < each.rates.usual()) {
                    note(new Stretch.Hitch(each.kind, start, each.knownUntil), each.words.apply(rate), each.aftermath);
                }
            }
        }
    }

    private void note(Stretch.Hitch hitch, String what, long aftermath) {
        keep(hitches, new Noted(hitch, what, aftermath));
        playerLog.met(hitch);
    }

    /** The first few freezes, slow spells and disconnects that touch a span of time. */
    List<Incident.Fact> during(long from, long to) {
        catchUp(to);
        return hitches.isEmpty()
                ? List.of()
                : hitches.stream()
                        .filter(noted ->
                                noted.hitch().start() <= to && noted.hitch().end() + noted.aftermath() >= from)
                        .limit(MOST_TOLD)
                        .map(TimelineLog::fact)
                        .toList();
    }

    private static String words(String kind) {
        return switch (kind) {
            case "freeze" -> "the player's machine froze";
            case "server_freeze" -> "the server froze";
            default -> "the player was disconnected";
        };
    }

    private static Incident.Fact fact(Noted noted) {
        return new Incident.Fact(
                noted.hitch().start(),
                noted.what() + " until " + Wording.time(noted.hitch().end()));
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

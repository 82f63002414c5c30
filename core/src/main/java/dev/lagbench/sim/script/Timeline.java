package dev.lagbench.sim.script;

import dev.lagbench.chance.Chance;
import dev.lagbench.game.Change;
import dev.lagbench.link.path.LinkTimeline;
import dev.lagbench.node.BadMessage;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenario.TimelineSettings;
import dev.lagbench.scenario.Timing;
import dev.lagbench.schedule.ActivePeriods;
import dev.lagbench.schedule.Occurrences;
import dev.lagbench.schedule.RateSchedule;
import dev.lagbench.schedule.Schedule;
import dev.lagbench.settings.Amount;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Range;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;
import dev.lagbench.sim.clock.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The entries of a scenario's timeline as they apply to one player in one run. */
public final class Timeline {
    /** One entry, with the stream that draws its times for this player. */
    private record Entry(Values values, @Nullable String event, LinkTimeline.Entry when) {}

    private final Scenario scenario;
    private final long clearAt;
    private final List<Entry> entries = new ArrayList<>();

    /** Players are numbered from 0. */
    public Timeline(Scenario scenario, int player, String group, Chance chance, long clearAt) {
        this.scenario = scenario;
        this.clearAt = clearAt;
        List<Chance> streams = streams(scenario.timeline(), chance);
        for (int i = 0; i < scenario.timeline().size(); i++) {
            Values values = scenario.timeline().get(i);
            if (TimelineSettings.appliesTo(values, player, group)) {
                LinkTimeline.Entry when = new LinkTimeline.Entry(name(i), Timing.of(values), streams.get(i));
                entries.add(new Entry(values, TimelineSettings.eventOf(values), when));
            }
        }
    }

    /**
     * Each entry's stream. It is keyed by the event and the period rather than by the place in the list, so an entry
     * keeps its times when others come and go. Entries that share both are numbered, leaving out those that draw nothing.
     */
    public static List<Chance> streams(List<Values> timeline, Chance player) {
        Chance all = player.split("timeline");
        Map<String, Integer> alike = new HashMap<>();
        List<Chance> streams = new ArrayList<>();
        for (Values entry : timeline) {
            Schedule when = Timing.of(entry);
            Range every = when.every();
            String event = Objects.requireNonNullElse(TimelineSettings.subjectOf(entry), "");
            String key = every == null ? event : event + " " + every.low() + " " + every.high();
            streams.add(draws(when) ? all.split(key).split(alike.merge(key, 1, Integer::sum)) : all);
        }
        return streams;
    }

    private static boolean draws(Schedule when) {
        return when.at() == Schedule.RANDOM
                || Stream.of(when.every(), when.length())
                        .anyMatch(range -> range != null && range.low() < range.high());
    }

    public static String name(int index) {
        return "timeline." + (index + 1);
    }

    /** The event of the entry with this name. */
    public String eventOf(String name) {
        return entries.stream()
                .filter(entry -> entry.when().name().equals(name))
                .flatMap(entry -> Stream.ofNullable(entry.event()))
                .findFirst()
                .orElseThrow();
    }

    public LinkTimeline disruptions() {
        List<LinkTimeline.Layer> layers = entries.stream()
                .filter(entry -> entry.values().has(TimelineSettings.NETWORK))
                .map(entry ->
                        new LinkTimeline.Layer(entry.when(), entry.values().get(TimelineSettings.NETWORK)))
                .toList();
        return new LinkTimeline(
                layers, of(TimelineSettings.STALL), of(TimelineSettings.OUTAGE), scenario.durationNanos(), clearAt);
    }

    private List<LinkTimeline.Entry> of(String event) {
        return entries.stream()
                .filter(entry -> event.equals(entry.event()))
                .map(Entry::when)
                .toList();
    }

    private Occurrences occurrences(LinkTimeline.Entry when) {
        return when.schedule().start(when.chance(), scenario.durationNanos());
    }

    /** When an event is in force: overlapping entries last for their union. */
    public ActivePeriods periods(String event) {
        return new ActivePeriods(of(event).stream().map(this::occurrences).toList(), clearAt);
    }

    /** {@code usual} is the frame rate of the player's group. {@code met} is told of each entry that takes effect. */
    public RateSchedule frameRates(double usual, Consumer<String> met) {
        return rates(TimelineSettings.FRAME_RATE, usual, Amount.UNLIMITED, met);
    }

    /** The ticks that the server makes in a second, which are never more than it means to. */
    public RateSchedule serverTickRates(Consumer<String> met) {
        double tickRate = scenario.rules().tickRate();
        return rates(TimelineSettings.SERVER_TICK_RATE, tickRate, tickRate, met);
    }

    private RateSchedule rates(Setting<Double> key, double usual, double most, Consumer<String> met) {
        List<RateSchedule.Change> changes = entries.stream()
                .filter(entry -> entry.values().has(key))
                .map(entry -> new RateSchedule.Change(
                        entry.when().name(),
                        Math.min(most, entry.values().get(key)),
                        new ActivePeriods(List.of(occurrences(entry.when())), clearAt)))
                .toList();
        return new RateSchedule(usual, changes, met);
    }

    /** Tells of each disconnect and rejoin, with whether the player is then connected. */
    public void onSessions(Clock clock, Recurring.Switch connected) {
        Recurring.during(clock, periods(TimelineSettings.DISCONNECT), gone -> connected.set(!gone));
    }

    public void onBadMessages(Clock clock, Consumer<BadMessage> due) {
        for (Entry entry : entries) {
            entry.values()
                    .find(TimelineSettings.KIND)
                    .ifPresent(kind -> Recurring.each(clock, occurrences(entry.when()), length -> due.accept(kind)));
        }
    }

    /** Tells of each of the game's events as it falls due, with its entry's name. */
    public void onGameEvents(Clock clock, BiConsumer<String, Change> due) {
        for (Entry entry : entries) {
            TimelineSettings.gameEvent(scenario.rules(), entry.event())
                    .ifPresent(event -> Recurring.each(clock, occurrences(entry.when()), length -> {
                        int ticks = entry.values().has(Timing.FOR)
                                ? Math.max(
                                        1,
                                        Nanos.toTicks(length, scenario.rules().tickRate()))
                                : event.usualTicks();
                        due.accept(entry.when().name(), event.change().apply(ticks));
                    }));
        }
    }
}

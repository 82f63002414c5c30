package dev.lagbench.link.path;

import dev.lagbench.chance.Chance;
import dev.lagbench.link.config.PeriodicFault;
import dev.lagbench.schedule.ActivePeriods;
import dev.lagbench.schedule.Occurrences;
import dev.lagbench.schedule.Schedule;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;

/** The stalls, or the outages, of one direction: the network's own together with the timeline's. */
final class Interruptions {
    /** One source of periods that has yet to meet a packet. */
    private record Unmet(String name, ActivePeriods spells) {}

    /** All sources, under one value of the network's key. */
    private record Union(ActivePeriods spells, List<Unmet> unmet) {}

    private final String key;
    private final List<LinkTimeline.Entry> entries;
    private final LinkTimeline timeline;
    private final Chance chance;
    private final Consumer<String> faultMet;
    private final IdentityHashMap<PeriodicFault, Union> unions = new IdentityHashMap<>();
    private Union union = new Union(new ActivePeriods(List.of(), 0), List.of());

    /** The stream is the player's and not the direction's, so that both directions are interrupted together. */
    Interruptions(
            String key,
            List<LinkTimeline.Entry> entries,
            LinkTimeline timeline,
            Chance player,
            Consumer<String> faultMet) {
        this.key = key;
        this.entries = entries;
        this.timeline = timeline;
        this.chance = player.split(key);
        this.faultMet = faultMet;
    }

    void set(PeriodicFault periodic) {
        Union known = unions.get(periodic);
        union = known == null ? unite(periodic) : known;
        unions.put(periodic, union);
    }

    private Union unite(PeriodicFault periodic) {
        List<Occurrences> all = new ArrayList<>();
        List<Unmet> unmet = new ArrayList<>();
        for (LinkTimeline.Entry entry : entries) {
            add(entry, timeline.entriesUntil(), all, unmet);
        }
        if (!periodic.isOff()) {
            Schedule schedule = new Schedule(Schedule.RANDOM, periodic.every(), periodic.length());
            add(new LinkTimeline.Entry(key, schedule, chance), timeline.clearAt(), all, unmet);
        }
        return new Union(new ActivePeriods(all, timeline.clearAt()), unmet);
    }

    private void add(LinkTimeline.Entry entry, long until, List<Occurrences> all, List<Unmet> unmet) {
        all.add(entry.start(until));
        unmet.add(new Unmet(entry.name(), new ActivePeriods(List.of(entry.start(until)), timeline.clearAt())));
    }

    /** A time before which nothing that is sent from now on can arrive during a period. */
    long calmUntil(long now) {
        ActivePeriods spells = union.spells();
        spells.forget(now);
        return spells.endOf(now) > now ? now : spells.nextChange(now);
    }

    /** The start of the period that holds this time. */
    long startOf(long time) {
        return union.spells().startOf(time);
    }

    /** The end of the period that a packet would arrive in, or else its arrival. */
    long meet(long now, long arrival) {
        long end = union.spells().endOf(arrival);
        List<Unmet> unmet = union.unmet();
        for (int i = unmet.size() - 1; end > arrival && i >= 0; i--) {
            ActivePeriods spells = unmet.get(i).spells();
            spells.forget(now);
            if (spells.endOf(arrival) > arrival || spells.nextChange(arrival) < end) {
                faultMet.accept(unmet.remove(i).name());
            }
        }
        return end;
    }
}

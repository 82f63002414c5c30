package dev.lagbench.sim;

import dev.lagbench.chance.Chance;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenario.ScriptSettings;
import dev.lagbench.scenario.TimelineSettings;
import dev.lagbench.scenario.Timing;
import dev.lagbench.schedule.Occurrences;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Values;
import dev.lagbench.sim.script.Script;
import dev.lagbench.sim.script.Timeline;
import java.util.ArrayList;
import java.util.List;

/** The times at which something happens to a player. Scripts and timelines draw them from keyed chance, so they are known ahead. */
public final class PlayerEventTimes {
    /** Of one line. Later ones would only repeat them. */
    private static final int MOST = 1000;

    private PlayerEventTimes() {}

    /**
     * One list for each script line and timeline entry, with its starts, and one with its ends where it has a length.
     * None is empty. Runs are numbered from 1, and players from 0.
     */
    public static List<List<Long>> of(Scenario scenario, int run, int player) {
        Chance chance = Run.chanceOf(Chance.of(scenario.seed(), run), player);
        Scenario.Group group = groupOf(scenario, player);
        List<List<Long>> all = new ArrayList<>();
        List<Values> script = group.script(scenario.rules());
        for (int i = 0; i < script.size(); i++) {
            Values line = script.get(i);
            add(
                    all,
                    ScriptSettings.turns(line) ? line.without(Timing.EVERY) : line,
                    Script.chanceOf(chance, i),
                    scenario);
        }
        List<Chance> streams = Timeline.streams(scenario.timeline(), chance);
        for (int i = 0; i < scenario.timeline().size(); i++) {
            Values entry = scenario.timeline().get(i);
            if (TimelineSettings.appliesTo(entry, player, group.name())) {
                add(all, entry, streams.get(i), scenario);
            }
        }
        all.removeIf(List::isEmpty);
        return all;
    }

    /** Players are numbered from 0. */
    public static Scenario.Group groupOf(Scenario scenario, int player) {
        int before = 0;
        for (Scenario.Group group : scenario.groups()) {
            before += group.count();
            if (player < before) {
                return group;
            }
        }
        throw new IllegalArgumentException("there is no player " + (player + 1));
    }

    private static void add(List<List<Long>> all, Values line, Chance chance, Scenario scenario) {
        List<Long> starts = new ArrayList<>();
        List<Long> ends = new ArrayList<>();
        Occurrences times = Timing.of(line).start(chance, scenario.durationNanos());
        for (; times.nextStart() != Nanos.NEVER && starts.size() < MOST; times.advance()) {
            starts.add(times.nextStart());
            if (times.nextStart() + times.length() < scenario.durationNanos()) {
                ends.add(times.nextStart() + times.length());
            }
        }
        all.add(starts);
        all.add(ends);
    }
}

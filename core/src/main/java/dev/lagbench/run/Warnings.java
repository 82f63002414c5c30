package dev.lagbench.run;

import dev.lagbench.measure.Results;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Values;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds settings that had no effect, so that nobody takes a quiet result for a good one. */
public final class Warnings {
    private Warnings() {}

    public static List<String> of(Scenario scenario, Results results) {
        Set<String> warnings = new LinkedHashSet<>();
        for (Scenario.Group group : scenario.groups()) {
            for (String fault : group.network().faults()) {
                if (!results.touched().contains(fault)) {
                    warnings.add("network." + fault + " never touched a packet");
                }
            }
            for (Values line : group.script(scenario.rules())) {
                if (pastTheEnd(line, scenario)) {
                    warnings.add("a script line of '" + group.name() + "' starts after the end, so it never played");
                }
            }
        }
        for (int i = 0; i < scenario.timeline().size(); i++) {
            Values entry = scenario.timeline().get(i);
            String name = Timeline.name(i);
            if (pastTheEnd(entry, scenario)) {
                warnings.add(name + " lies past the end (" + Dimension.TIME.format((double) scenario.durationNanos())
                        + "), so it never happened");
            } else if (TimelineSettings.actsOnLink(entry) && !results.touched().contains(name)) {
                warnings.add(name + " never touched a packet");
            }
        }
        return List.copyOf(warnings);
    }

    private static boolean pastTheEnd(Values line, Scenario scenario) {
        return line.has(Timing.AT) && line.nanos(Timing.AT) >= scenario.durationNanos();
    }
}

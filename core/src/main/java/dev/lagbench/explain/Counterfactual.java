package dev.lagbench.explain;

import dev.lagbench.link.config.Direction;
import dev.lagbench.link.config.Network;
import dev.lagbench.scenario.PlainSettings;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenario.TimelineSettings;
import dev.lagbench.settings.Amount;
import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Names;
import dev.lagbench.settings.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Takes one fault out of a scenario, so that a run can show whether that fault was the cause. */
public final class Counterfactual {
    private static final Pattern ENTRY = Pattern.compile("timeline\\.(\\d{1,9})");
    private static final Pattern TIMED = Pattern.compile("([^@]+)@(.+)\\.\\.(.+)");
    private static final List<String> FAULTS =
            List.of("loss", "jitter", "stall", "outage", "duplicate", "reorder", "bandwidth");

    private Counterfactual() {}

    /**
     * Every other fault keeps its own draws, so the two runs are alike until the missing one would have struck.
     *
     * @param fault {@code timeline.2}, a key of the network such as {@code loss}, or {@code loss@12s..13s}
     * @throws BadValue if the scenario has no such fault
     */
    public static Scenario without(Scenario scenario, String fault) {
        List<Values> timeline = new ArrayList<>(scenario.timeline());
        Matcher entry = ENTRY.matcher(fault);
        if (entry.matches()) {
            int number = Integer.parseInt(entry.group(1));
            if (number < 1 || number > timeline.size()) {
                throw new BadValue(
                        "there is no " + fault + "; the timeline has " + timeline.size() + " entries, numbered from 1");
            }
            timeline.remove(number - 1);
        } else {
            timeline.add(switchingOff(scenario, fault));
        }
        return scenario.withTimeline(timeline);
    }

    private static Values switchingOff(Scenario scenario, String fault) {
        Matcher timed = TIMED.matcher(fault);
        String typed = timed.matches() ? timed.group(1) : fault;
        String key = Names.find(typed, FAULTS)
                .orElseThrow(() -> new BadValue("expected timeline.N or one of " + String.join(", ", FAULTS)
                        + ", with a stretch of time if you like, as in loss@12s..13s"));
        double tickRate = scenario.rules().tickRate();
        Amount time = Amount.time(0, scenario.durationNanos());
        double from = timed.matches() ? time.parse(timed.group(2), tickRate) : 0;
        double to = timed.matches() ? time.parse(timed.group(3), tickRate) : (double) scenario.durationNanos();
        if (to <= from) {
            throw new BadValue("the stretch of time has to end after it starts");
        }
        boolean there = Stream.concat(
                        scenario.groups().stream().map(Scenario.Group::network),
                        scenario.timeline().stream().flatMap(each -> each.find(TimelineSettings.NETWORK).stream()))
                .anyMatch(network -> network.faults().contains(key) || (key.equals("jitter") && hasJitter(network)));
        if (!there) {
            throw new BadValue("no network of this scenario has '" + key
                    + "'; for an event of the timeline, name its entry, as in timeline.1");
        }
        return PlainSettings.read(
                TimelineSettings.block(scenario.model(), scenario.rules(), List.of(), scenario.players()),
                Map.of("at", (long) from + "ns", "for", (long) (to - from) + "ns", "network", Map.of(key, "off")),
                tickRate);
    }

    private static boolean hasJitter(Network network) {
        return Stream.of(Direction.values())
                .anyMatch(direction -> network.conditions(direction).jitter().sizeNanos() > 0);
    }
}

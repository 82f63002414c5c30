package dev.lagbench.exec;

import dev.lagbench.link.Link;
import dev.lagbench.link.config.Direction;
import dev.lagbench.link.config.Network;
import dev.lagbench.measure.Metric;
import dev.lagbench.results.Results;
import dev.lagbench.scenario.ProgramModel;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenario.TimelineSettings;
import dev.lagbench.scenario.Timing;
import dev.lagbench.settings.Amount;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Values;
import dev.lagbench.sim.script.Timeline;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds settings that had no effect, and buffers that filled, so that nobody takes a quiet result for a good one. */
public record Warnings(List<Warning> all) {
    private static final String FILLED = "a tcp connection filled its 4MB of buffers, and the messages sent while it"
            + " was full are lost; a real game might close the connection instead";

    private static final String UNEVEN =
            "a message between peers crosses only its sender's 'up', so the delay of 'down' was not added to it";

    /** A run gives a warning of its own by putting it among what it touched, after this. */
    public static final String SAID = "warning: ";

    /** A sentence that is given unless the fault, if it names one, touched a packet. */
    public record Warning(String text, @Nullable String unlessTouched) {}

    public static List<String> of(Scenario scenario, Results results) {
        return possible(scenario).given(results);
    }

    /** Those that these results call for. */
    public List<String> given(Results results) {
        Stream<String> idle = all.stream()
                .filter(each ->
                        each.unlessTouched() == null || !results.touched().contains(each.unlessTouched()))
                .map(Warning::text);
        Stream<String> said = results.touched().stream()
                .sorted()
                .map(each -> each.equals(Link.FILLED) ? SAID + FILLED : each)
                .filter(each -> each.startsWith(SAID))
                .map(each -> each.substring(SAID.length()));
        return Stream.concat(idle, said).toList();
    }

    /** Whether this metric counts lines of a program's output, and no run printed one. */
    public boolean neverSeen(Metric metric, Results results) {
        String key = ProgramModel.SEEN + metric.name().split("\\.", 2)[0];
        return !results.touched().contains(key) && all.stream().anyMatch(each -> key.equals(each.unlessTouched()));
    }

    /** Every warning that the scenario's results could call for. */
    public static Warnings possible(Scenario scenario) {
        Set<Warning> warnings = new LinkedHashSet<>();
        for (Metric metric : scenario.model() instanceof ProgramModel own ? own.watched() : List.<Metric>of()) {
            warnings.add(new Warning(
                    "'" + metric.name()
                            + "' was never seen: its pattern matched no line during play, so it proves nothing",
                    ProgramModel.SEEN + metric.name()));
        }
        for (Scenario.Group group : scenario.groups()) {
            for (String fault : group.network().faults()) {
                warnings.add(new Warning("network." + fault + " never touched a packet", fault));
            }
            Network link = group.network();
            if (scenario.model().serverless() && link.delayNanos(Direction.UP) != link.delayNanos(Direction.DOWN)) {
                warnings.add(new Warning(UNEVEN, null));
            }
            for (Values line : group.script(scenario.rules())) {
                if (pastTheEnd(line, scenario)) {
                    warnings.add(new Warning(
                            "a script line of '" + group.name() + "' starts after the end, so it never played", null));
                }
            }
        }
        for (int i = 0; i < scenario.timeline().size(); i++) {
            Values entry = scenario.timeline().get(i);
            String name = Timeline.name(i);
            if (pastTheEnd(entry, scenario)) {
                warnings.add(new Warning(
                        name + " lies past the end (" + Dimension.TIME.format((double) scenario.durationNanos())
                                + "), so it never happened",
                        null));
            } else if (TimelineSettings.actsOnLink(entry)) {
                warnings.add(new Warning(name + " never touched a packet", name));
            } else {
                idleRate(entry).ifPresent(words -> warnings.add(new Warning(name + words, name)));
            }
        }
        return new Warnings(List.copyOf(warnings));
    }

    /** What to say of an entry whose rate never took effect. One that is {@code off} is not meant to slow anything. */
    private static Optional<String> idleRate(Values entry) {
        return TimelineSettings.rateOf(entry)
                .filter(key -> entry.get(key) < Amount.UNLIMITED)
                .map(key -> key.equals(TimelineSettings.FRAME_RATE)
                        ? " never changed a player's frame rate"
                        : " never slowed a tick of the server");
    }

    private static boolean pastTheEnd(Values line, Scenario scenario) {
        return line.has(Timing.AT) && line.nanos(Timing.AT) >= scenario.durationNanos();
    }
}

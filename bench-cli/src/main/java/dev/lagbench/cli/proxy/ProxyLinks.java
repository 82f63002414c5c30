package dev.lagbench.cli.proxy;

import dev.lagbench.chance.Chance;
import dev.lagbench.link.Link;
import dev.lagbench.link.NetworkPath;
import dev.lagbench.link.config.Direction;
import dev.lagbench.link.config.Transport;
import dev.lagbench.measure.Metrics;
import dev.lagbench.observe.TrafficCounter;
import dev.lagbench.programs.proxy.LinkSource;
import dev.lagbench.results.Meter;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenario.TraceOffsets;
import dev.lagbench.settings.Nanos;
import dev.lagbench.sim.script.Timeline;
import java.util.Set;
import java.util.TreeSet;

/** Gives each flow a link of its own, and counts them all together. Read the counts once the proxy has closed. */
final class ProxyLinks implements LinkSource {
    final Meter meter = new Meter();
    final Set<String> touched = new TreeSet<>();

    private final Scenario scenario;
    private final Scenario.Group group;
    private final LinkStatus status;
    private int flows;
    private boolean answered;

    ProxyLinks(Scenario scenario, LinkStatus status) {
        this.scenario = scenario;
        this.group = scenario.groups().get(0);
        this.status = status;
    }

    @Override
    public Link open(Transport transport) {
        // Each flow draws what the first player does in a further run of the scenario.
        int run = ++flows;
        Chance chance = Chance.of(scenario.seed(), run).split("player").split(0);
        long clearAt = scenario.durationNanos() + Nanos.MINUTE;
        Link link = new NetworkPath(
                        group.network().startingAt(TraceOffsets.of(scenario.seed(), run, 0, 1)),
                        new Timeline(scenario, 0, group.name(), chance, clearAt).disruptions(),
                        chance,
                        counter(Metrics.UP),
                        counter(Metrics.DOWN))
                .open(transport);
        status.follow(link);
        return link;
    }

    private TrafficCounter counter(Metrics.Traffic way) {
        return new TrafficCounter(meter, way, scenario.durationNanos(), touched, (message, why) -> {});
    }

    @Override
    public long delayNanos(Direction direction) {
        return group.network().delayNanos(direction);
    }

    @Override
    public void answered() {
        answered = true;
    }

    boolean wasDialled() {
        return flows > 0;
    }

    boolean wasAnswered() {
        return answered;
    }
}

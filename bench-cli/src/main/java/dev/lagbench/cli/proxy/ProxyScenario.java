package dev.lagbench.cli.proxy;

import dev.lagbench.analysis.expect.Experiment;
import dev.lagbench.link.config.Network;
import dev.lagbench.link.config.Transport;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenario.TimelineSettings;
import dev.lagbench.scenarios.SettingOverride;
import dev.lagbench.scenarios.Source;
import dev.lagbench.scenarios.load.Layers;
import dev.lagbench.scenarios.load.Scenarios;
import dev.lagbench.settings.Names;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Tree;
import dev.lagbench.settings.Values;
import dev.lagbench.sim.script.Timeline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part of a scenario that a proxy can play: the first group's network, and the timeline's changes to it.
 *
 * @param timed whether the command line gave a duration
 * @param ignored a sentence for each part that it cannot play
 */
public record ProxyScenario(String name, Experiment experiment, boolean timed, List<String> ignored) {
    private static final String DURATION = "duration";
    private static final String PLAYERS = "players";
    private static final List<String> USED = List.of("extends", "name", "seed", "network", "timeline", "expect");

    /** A timeline needs an end, even where the user gives none. */
    private static final long LONGEST_NANOS = 7 * Nanos.DAY;

    public static ProxyScenario load(@Nullable String named, List<SettingOverride> changes) throws IOException {
        List<Source> sources = named == null ? List.of(new Source.Text("proxy", "{}")) : Scenarios.find(List.of(named));
        if (sources.size() > 1) {
            throw new IOException("a proxy takes one scenario, and '" + named + "' holds " + sources.size());
        }
        Experiment experiment = Scenarios.load(sources.get(0), changes);
        List<String> typed =
                changes.stream().map(change -> change.key().split("\\.", -1)[0]).toList();
        Stream<String> inFiles = Layers.of(sources.get(0)).files().stream()
                .flatMap(file -> file.entries().stream())
                .map(Tree.Entry::key);
        List<String> written = Stream.concat(inFiles, typed.stream())
                .map(Names::fold)
                .distinct()
                .toList();
        boolean timed = typed.stream().map(Names::fold).anyMatch(DURATION::equals);
        // The report must not replace that of 'bench run' for the same scenario.
        String name = experiment.scenario().name() + (named == null ? "" : "-proxy");
        List<String> ignored = ignored(experiment.scenario(), written, timed);
        Network network = experiment.scenario().groups().get(0).network();
        if (network.transport() == Transport.TCP && !network.nagle()) {
            // Otherwise the report would call the link tcp, whatever crossed it.
            Stream<SettingOverride> plain = Stream.of(SettingOverride.set("network.transport=udp"));
            experiment = Scenarios.load(
                    sources.get(0), Stream.concat(changes.stream(), plain).toList());
        }
        return new ProxyScenario(name, experiment, timed, ignored);
    }

    private static List<String> ignored(Scenario scenario, List<String> written, boolean timed) {
        List<String> sentences = new ArrayList<>();
        List<String> unused = written.stream()
                .filter(key -> !USED.contains(key) && !key.equals(DURATION) && !key.equals(PLAYERS))
                .map(key -> "'" + key + "'")
                .toList();
        if (!unused.isEmpty()) {
            sentences.add("a proxy only carries traffic, so it ignores " + String.join(", ", unused));
        }
        if (written.contains(DURATION) && !timed) {
            sentences.add("a proxy ignores the scenario's 'duration'; give --duration to have it stop by itself");
        }
        if (written.contains(PLAYERS)) {
            sentences.add("of 'players', a proxy takes only the first group's network");
        }
        Scenario.Group first = scenario.groups().get(0);
        if (first.network().transport() != Transport.UDP) {
            sentences.add("a proxy ignores 'network.transport', and carries whichever transport a client uses");
        }
        for (int i = 0; i < scenario.timeline().size(); i++) {
            Values entry = scenario.timeline().get(i);
            if (!TimelineSettings.actsOnLink(entry)) {
                sentences.add("a proxy ignores " + Timeline.name(i) + ", since '" + TimelineSettings.subjectOf(entry)
                        + "' does not act on the link");
            } else if (!TimelineSettings.appliesTo(entry, 0, first.name())) {
                sentences.add("a proxy ignores " + Timeline.name(i) + ", since it is not for the first player");
            }
        }
        return List.copyOf(sentences);
    }

    Scenario.Group group() {
        return experiment.scenario().groups().get(0);
    }

    Network network() {
        return group().network();
    }

    /** The scenario as it is played, unless it is stopped early. */
    Scenario planned() {
        return timed ? lasting(experiment.scenario().durationNanos()) : unending();
    }

    Scenario unending() {
        return lasting(LONGEST_NANOS);
    }

    /** One run of one player. */
    Scenario lasting(long nanos) {
        Scenario whole = experiment.scenario();
        return new Scenario(
                name,
                nanos,
                1,
                whole.seed(),
                whole.model(),
                whole.netcode(),
                whole.rules(),
                List.of(new Scenario.Group(group().name(), 1, network(), group().settings())),
                whole.timeline());
    }
}

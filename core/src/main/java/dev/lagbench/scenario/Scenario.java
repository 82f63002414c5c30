package dev.lagbench.scenario;

import dev.lagbench.game.Command;
import dev.lagbench.game.Rules;
import dev.lagbench.link.config.Network;
import dev.lagbench.link.trace.TraceFile;
import dev.lagbench.measure.Cause;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.node.NetcodeType;
import dev.lagbench.results.Catalog;
import dev.lagbench.results.DowntimeCause;
import dev.lagbench.settings.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Everything that decides a result, with every layer but the timeline applied.
 *
 * @param netcode the values of the model's {@link NetcodeType#block}
 * @param timeline the values of each entry's {@link TimelineSettings#block}
 * @param catalog the metrics that it can produce, which follow from the rest
 */
public record Scenario(
        String name,
        long durationNanos,
        int runs,
        long seed,
        NetcodeType model,
        Values netcode,
        Rules rules,
        List<Group> groups,
        List<Values> timeline,
        Catalog catalog) {

    public Scenario(
            String name,
            long durationNanos,
            int runs,
            long seed,
            NetcodeType model,
            Values netcode,
            Rules rules,
            List<Group> groups,
            List<Values> timeline) {
        this(
                name,
                durationNanos,
                runs,
                seed,
                model,
                netcode,
                rules,
                groups,
                timeline,
                catalog(model, netcode, rules, groups));
    }
    /**
     * Players who share their settings, and are reported together.
     *
     * @param network the scenario's network, with the group's own and the command line's laid over it
     * @param settings the values of {@link PlayerSettings#block}
     */
    public record Group(String name, int count, Network network, Values settings) {
        /** The values of the model's {@link NetcodeType#groupSettings}. */
        public Values netcode() {
            return settings.find(PlayerSettings.NETCODE).orElse(Values.NONE);
        }

        public List<Values> script(Rules rules) {
            return settings.find(PlayerSettings.SCRIPT).orElseGet(() -> ScriptSettings.gamesOwn(rules));
        }
    }

    /** The metrics that a model and a game can produce together, under any settings. */
    public static Catalog catalog(NetcodeType model, Rules rules) {
        List<Metric> metrics = new ArrayList<>(List.of(Metrics.PLAY_TIME, Metrics.DOWNTIME));
        for (DowntimeCause cause : DowntimeCause.values()) {
            if (cause != DowntimeCause.SERVER_FROZEN || !model.serverless()) {
                metrics.add(cause.counter());
            }
        }
        metrics.add(Metrics.PLAYERS_DOWN);
        metrics.addAll(model instanceof ProgramModel programs ? programs.metrics() : StandardMetrics.of(model, rules));
        metrics.addAll(Metrics.UP.all());
        if (!model.serverless()) {
            metrics.addAll(Metrics.DOWN.all());
        }
        return new Catalog(metrics);
    }

    /** Whether a run that is played again gives the same results. */
    public boolean repeatable() {
        return !(model instanceof ProgramModel programs) || programs.repeatable();
    }

    public Scenario withTimeline(List<Values> other) {
        return new Scenario(
                name, durationNanos, runs, seed, model, netcode, rules, groups, List.copyOf(other), catalog);
    }

    private static Catalog catalog(NetcodeType model, Values netcode, Rules rules, List<Group> groups) {
        List<Metric> metrics = new ArrayList<>(catalog(model, rules).all());
        metrics.removeAll(model.switchedOff(netcode, pressed(rules, groups)));
        if (rules.entities().isEmpty()) {
            metrics.remove(Cause.CONTROL_CHANGED.counter());
        }
        return new Catalog(metrics);
    }

    private static List<Command> pressed(Rules rules, List<Group> groups) {
        Set<String> keys = groups.stream()
                .flatMap(group -> group.script(rules).stream())
                .flatMap(line -> line.find(ScriptSettings.press(rules)).stream())
                .collect(Collectors.toSet());
        return rules.commands().stream()
                .filter(command -> keys.contains(command.name()))
                .toList();
    }

    /** A checksum of each recording that it plays. This reads their files. */
    public List<String> recordings() {
        return Stream.concat(
                        groups.stream().map(Group::network),
                        timeline.stream().flatMap(entry -> entry.find(TimelineSettings.NETWORK).stream()))
                .flatMap(Network::recordings)
                .distinct()
                .map(TraceFile::checksum)
                .toList();
    }

    /** The name of each player's group, in the players' order. */
    public List<String> groupNames() {
        return groupOfEachPlayer().stream().map(Group::name).toList();
    }

    public List<Group> groupOfEachPlayer() {
        return groups.stream()
                .flatMap(group -> Collections.nCopies(group.count(), group).stream())
                .toList();
    }

    public int players() {
        return groups.stream().mapToInt(Group::count).sum();
    }
}

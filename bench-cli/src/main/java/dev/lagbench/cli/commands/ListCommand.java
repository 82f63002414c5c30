package dev.lagbench.cli.commands;

import dev.lagbench.link.config.Direction;
import dev.lagbench.link.config.Preset;
import dev.lagbench.scenario.Registry;
import dev.lagbench.scenarios.load.Scenarios;
import dev.lagbench.settings.Choice;
import dev.lagbench.settings.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code bench list}. */
@Command(
        name = "list",
        description = "List the bundled scenarios, network presets, netcode models, games and metrics.",
        footer = {"%nExample:", "  bench list metrics"})
public final class ListCommand implements Runnable {
    /** What can be listed. */
    enum Topic {
        SCENARIOS("Scenarios, for 'bench run NAME'"),
        PRESETS("Presets, for 'network: { preset: NAME }'"),
        MODELS("Models, for 'netcode: NAME'"),
        GAMES("Games, for 'game: NAME'"),
        METRICS("Metrics, for 'expect'");

        private final String heading;

        Topic(String heading) {
            this.heading = heading;
        }
    }

    @SuppressWarnings("NullAway.Init") // Picocli sets it.
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "TOPIC", description = "Any of scenarios, presets, models, games, metrics. Default: all.")
    List<String> named = new ArrayList<>();

    @Override
    public void run() {
        CommandLine command = spec.commandLine();
        List<String> sections = new ArrayList<>();
        for (Topic topic : named.isEmpty()
                ? List.of(Topic.values())
                : named.stream().map(this::topic).toList()) {
            sections.add(topic.heading + ":\n" + command.getHelp().createTextTable(entries(topic)));
        }
        command.getOut().print(String.join("\n", sections));
    }

    private Topic topic(String name) {
        Map<String, Topic> topics = Choice.of("topic", Topic.values()).options();
        return Names.find(name, topics.keySet())
                .map(topics::get)
                .orElseThrow(() -> new CommandLine.ParameterException(
                        spec.commandLine(), Names.unknown("topic", name, topics.keySet())));
    }

    private static Map<String, String> entries(Topic topic) {
        return switch (topic) {
            case SCENARIOS ->
                byName(Scenarios.bundled(), scenario -> scenario.name(), scenario -> scenario.description());
            case PRESETS -> byName(Preset.all(), Preset::name, ListCommand::describe);
            case MODELS -> byName(Registry.MODELS, model -> model.name(), model -> model.help());
            case GAMES -> byName(Registry.GAMES, game -> game.name(), game -> game.help());
            case METRICS -> byName(KnownMetric.all(), known -> known.metric().name(), KnownMetric::description);
        };
    }

    private static String describe(Preset preset) {
        String up = preset.network().describe(Direction.UP);
        String down = preset.network().describe(Direction.DOWN);
        return (up.equals(down) ? "Each way: " + up : "Up: " + up + ". Down: " + down) + ". " + preset.source();
    }

    private static <T> Map<String, String> byName(List<T> items, Function<T, String> name, Function<T, String> help) {
        Map<String, String> entries = new LinkedHashMap<>();
        // Picocli reads each cell as a format.
        items.forEach(item -> entries.put(name.apply(item), help.apply(item).replace("%", "%%")));
        return entries;
    }
}

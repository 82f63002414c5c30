package dev.lagbench.cli;

import dev.lagbench.cli.commands.KnownMetric;
import dev.lagbench.game.GameType;
import dev.lagbench.measure.Metric;
import dev.lagbench.node.NetcodeType;
import dev.lagbench.scenario.Registry;
import dev.lagbench.scenarios.load.DocumentedKey;
import dev.lagbench.scenarios.load.Scenarios;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the text of docs/reference.md from the declared settings and metrics. */
final class Reference {
    private static final String INTRODUCTION = """
            # Reference

            Every setting and metric. This page is [generated](contributing.md) from their declarations.

            In a key, `N` is a list item and `NAME` is a name that you choose. Commands, inputs, state fields and events
            are shown for the default model and game; another game, or your own abilities, bring their own.
            """;

    private final StringBuilder page = new StringBuilder(INTRODUCTION);

    private Reference() {}

    static String text() {
        Reference reference = new Reference();
        reference.settings();
        reference.metrics();
        return reference.page.toString();
    }

    private void settings() {
        Map<String, List<DocumentedKey>> sections = new LinkedHashMap<>();
        for (DocumentedKey key : Scenarios.reference(Registry.DEFAULT_MODEL, Registry.DEFAULT_GAME)) {
            int dot = key.path().indexOf('.');
            String title = dot < 0 ? "Top level" : code(key.path().substring(0, dot));
            sections.computeIfAbsent(title, unseen -> new ArrayList<>()).add(withEveryChoice(key));
        }
        sections.forEach((title, keys) -> {
            switch (title) {
                case "`netcode`" -> {
                    keys(
                            "Your own netcode",
                            "In place of `model`.",
                            keys.stream().filter(Reference::namesCode).toList());
                    Registry.MODELS.forEach(this::model);
                }
                case "`game`" -> {
                    keys(
                            "Your own game",
                            "In place of `name`.",
                            keys.stream().filter(Reference::namesCode).toList());
                    Registry.GAMES.forEach(this::game);
                }
                default -> keys(title, "", keys);
            }
        });
    }

    private static boolean namesCode(DocumentedKey key) {
        return key.path().matches("(netcode|game)\\.(source|class|classpath|command|folder)");
    }

    /** The keys of one model and game name only that pair. */
    private static DocumentedKey withEveryChoice(DocumentedKey key) {
        return switch (key.path()) {
            case "netcode" ->
                choice(
                        key,
                        Registry.DEFAULT_MODEL.name(),
                        Registry.MODELS.stream().map(NetcodeType::name));
            case "game" ->
                choice(
                        key,
                        Registry.DEFAULT_GAME.name(),
                        Registry.GAMES.stream().map(GameType::name));
            default -> key;
        };
    }

    private static DocumentedKey choice(DocumentedKey key, String fallback, Stream<String> names) {
        return new DocumentedKey(
                key.path(),
                names.collect(Collectors.joining(", ", "one of ", ", or a block with its keys")),
                fallback,
                key.help());
    }

    private void model(NetcodeType model) {
        keys(
                code("netcode: " + model.name()),
                model.help() + events(model.events().stream()),
                Stream.of("netcode.", "players.N.netcode.")
                        .flatMap(prefix -> under(prefix, model, Registry.DEFAULT_GAME).stream())
                        .toList());
    }

    private void game(GameType game) {
        keys(
                code("game: " + game.name()),
                game.help()
                        + events(Registry.defaultRules(game).events().stream().map(event -> event.name())),
                under("game.", Registry.DEFAULT_MODEL, game));
    }

    private static String events(Stream<String> names) {
        String listed = names.map(Reference::code).collect(Collectors.joining(", "));
        return listed.isEmpty() ? "" : " Timeline events: " + listed + ".";
    }

    private static List<DocumentedKey> under(String prefix, NetcodeType model, GameType game) {
        return Scenarios.reference(model, game).stream()
                .filter(key -> key.path().startsWith(prefix) && !namesCode(key))
                // These repeat the keys of the model for each command.
                .filter(key -> !key.path().matches("netcode\\.commands\\.\\w+\\..*"))
                .toList();
    }

    private void keys(String title, String note, List<DocumentedKey> keys) {
        table(title, note, "key", "meaning", "default", "takes");
        keys.forEach(key -> row(code(key.path()), key.help(), code(key.fallback()), key.takes()));
    }

    private static String role(Metric metric) {
        return metric.meaning().role().name().toLowerCase(Locale.ROOT);
    }

    private void metrics() {
        List<KnownMetric> all = KnownMetric.all();
        table(
                "Counters",
                "The parts under a name add up to it, except those marked †.",
                "counter",
                "meaning",
                "role",
                "base of `rate`",
                "models");
        for (KnownMetric known : all) {
            if (known.metric() instanceof Metric.Counter counter) {
                boolean overlaps = !counter.addsUp()
                        && all.stream()
                                .anyMatch(other ->
                                        counter.name().startsWith(other.metric().name() + "."));
                row(
                        code(counter.name()) + (overlaps ? " †" : ""),
                        counter.help(),
                        role(counter),
                        code(counter.base()),
                        String.join(", ", known.models()));
            }
        }
        table("Histograms", "", "histogram", "meaning", "role", "unit", "models");
        for (KnownMetric known : all) {
            if (known.metric() instanceof Metric.Histogram histogram) {
                row(
                        code(histogram.name()),
                        histogram.help(),
                        role(histogram),
                        histogram.unit().symbol(),
                        String.join(", ", known.models()));
            }
        }
    }

    private void table(String title, String note, String... columns) {
        page.append("\n## ").append(title).append("\n\n").append(note.isEmpty() ? "" : note + "\n\n");
        row(columns);
        page.append("| --- ".repeat(columns.length)).append("|\n");
    }

    private void row(String... cells) {
        for (String cell : cells) {
            page.append("| ").append(cell.replace("|", "\\|")).append(' ');
        }
        page.append("|\n");
    }

    private static String code(String text) {
        return text == null || text.isEmpty() ? "" : "`" + text + "`";
    }
}

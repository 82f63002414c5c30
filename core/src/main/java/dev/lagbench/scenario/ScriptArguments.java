package dev.lagbench.scenario;

import dev.lagbench.game.Arguments;
import dev.lagbench.game.Command;
import dev.lagbench.game.CommandField;
import dev.lagbench.game.Rules;
import dev.lagbench.settings.Amount;
import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Choice;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.ListOf;
import dev.lagbench.settings.Names;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Tree;
import dev.lagbench.settings.Type;
import dev.lagbench.settings.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The {@code with} of a script line: the values of the fields of the command that it presses. */
public final class ScriptArguments {
    /** Its keys depend on the line's command, so it is kept as written until the players are known too. */
    static final Setting<Tree> WITH =
            Setting.optional("with", new AsWritten(), "The values of the command's fields, as in { slot: 2 }.");

    private static final Amount PART = Amount.of(Dimension.LENGTH, -1e9, 1e9).bare("m");
    private static final List<Setting<Double>> PARTS = Stream.of("x", "y", "z")
            .map(axis -> Setting.of(axis, PART, 0.0, ""))
            .toList();

    private final Rules rules;
    private final int players;
    private final Reading reading;

    private ScriptArguments(Rules rules, int players, Reading reading) {
        this.rules = rules;
        this.players = players;
        this.reading = reading;
    }

    /** The command of a line that has been checked. */
    public static Command command(Values line, Rules rules, int players) {
        return new ScriptArguments(rules, players, new Reading(rules.tickRate()))
                .read(line)
                .orElseThrow();
    }

    public static void check(Scenario scenario, Reading reading) {
        ScriptArguments arguments = new ScriptArguments(scenario.rules(), scenario.players(), reading);
        scenario.groups().forEach(group -> group.script(scenario.rules()).forEach(arguments::read));
    }

    private Optional<Command> read(Values line) {
        Optional<Command> pressed = rules.commands().stream()
                .filter(each -> !line.has(ScriptSettings.MOVE) && each.name().equals(ScriptSettings.key(line)))
                .findFirst();
        if (line.has(WITH)
                && pressed.filter(each -> !each.arguments().fields().isEmpty()).isEmpty()) {
            reading.problem(line.origin(WITH), "with: only the press of a command that has fields takes this");
            return Optional.empty();
        }
        return pressed.map(command -> command.with(arguments(command, line)));
    }

    private Arguments arguments(Command command, Values line) {
        List<CommandField> fields = command.arguments().fields();
        Block block = Block.of().and(fields.stream().map(this::setting).toList());
        int problems = reading.problems().size();
        Values given = line.find(WITH)
                .flatMap(tree -> reading.read(WITH.name(), block, tree))
                .orElse(Values.NONE);
        Arguments arguments = command.arguments();
        for (CommandField field : fields) {
            Optional<?> value = given.find(setting(field));
            if (value.isPresent()) {
                arguments = arguments.with(field, numbers(value.get()));
            } else if (field.required() && reading.problems().size() == problems) {
                reading.problem(
                        line.origin(WITH),
                        "'" + command.name() + "' needs its field '" + field.name() + "', as in with: { " + field.name()
                                + ": ... }; expected " + setting(field).type().describe());
            }
        }
        return arguments;
    }

    private Setting<?> setting(CommandField field) {
        Type<?> type = switch (field.kind()) {
            case INTEGER -> Amount.count(field.min(), field.max());
            case CHOICE -> numbered("option", field.options(), 0);
            case VECTOR -> Block.of().and(PARTS).suchAs(field.name() + ": { x: 1, y: 0, z: 2 }");
            case ENTITY -> new Entity(rules.entities(), players);
            case ENTITIES -> new ListOf<>(field.name(), new Entity(rules.entities(), players), field.max());
            case THROUGH -> numbered("entity", rules.entities(), players);
        };
        return Setting.optional(field.name(), type, "");
    }

    private static Choice<Integer> numbered(String what, List<String> names, int first) {
        Map<String, Integer> options = new LinkedHashMap<>();
        for (int i = 0; i < names.size(); i++) {
            options.put(names.get(i), first + i);
        }
        return new Choice<>(what, options);
    }

    private static double[] numbers(Object value) {
        if (value instanceof Values vector) {
            return PARTS.stream().mapToDouble(vector::get).toArray();
        }
        return (value instanceof List<?> list ? list : List.of(value))
                .stream().mapToDouble(each -> ((Number) each).doubleValue()).toArray();
    }

    private record Entity(List<String> names, int players) implements Type<Integer> {
        @Override
        public Integer read(Tree tree, Reading reading) {
            String text = textOf(tree);
            if (text.matches("\\d{1,9}") && Integer.parseInt(text) >= 1 && Integer.parseInt(text) <= players) {
                return Integer.parseInt(text) - 1;
            }
            return Names.find(text, names)
                    .map(name -> players + names.indexOf(name))
                    .orElseThrow(() -> new BadValue("'" + text + "' is not allowed; expected " + describe()));
        }

        @Override
        public Object write(Integer value) {
            return value < players ? (Object) (value + 1) : names.get(value - players);
        }

        @Override
        public String describe() {
            return "a player's number from 1 to " + players
                    + (names.isEmpty() ? "" : ", or one of " + String.join(", ", names));
        }
    }

    private record AsWritten() implements Type<Tree> {
        @Override
        public Tree read(Tree tree, Reading reading) {
            return tree;
        }

        @Override
        public Object write(Tree tree) {
            if (tree instanceof Tree.Keys keys) {
                Map<String, Object> written = new LinkedHashMap<>();
                keys.entries().forEach(entry -> written.put(entry.key(), write(entry.value())));
                return written;
            }
            return tree instanceof Tree.Items list
                    ? list.items().stream().map(this::write).toList()
                    : ((Tree.Text) tree).text();
        }

        @Override
        public String describe() {
            return "a block with the command's fields";
        }

        @Override
        public Map<String, Object> schema() {
            return Map.of("type", "object");
        }
    }
}

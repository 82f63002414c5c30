package dev.lagbench.scenario;

import dev.lagbench.game.Command;
import dev.lagbench.game.Input;
import dev.lagbench.game.Rules;
import dev.lagbench.settings.Amount;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Choice;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Origin;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Tree;
import dev.lagbench.settings.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The keys of one line of a player's script. */
public final class ScriptSettings {
    /** Ways to work the stick. */
    public enum Move {
        STILL,
        FORWARD,
        CIRCLE,
        WANDER
    }

    public static final Setting<Move> MOVE = Setting.optional(
            "move",
            Choice.of("move", Move.values()),
            "How to work the stick. 'every' is the gap between a wanderer's turns, or a walker's time for a circle.");
    public static final Setting<String> WHEN = Setting.optional(
            "when",
            Choice.of("condition", List.of("ready")),
            "Press the moment that the client's own state allows it.");
    public static final Setting<Double> AMOUNT = Setting.optional(
            "amount",
            Amount.of(Dimension.SHARE, -1, 1),
            "How far the stick, the throttle or a held axis is pushed; all the way by default.");

    /** A game's own line has text alone, so it gives a field as {@code with.slot}. */
    private static final String WITH = "with.";

    private ScriptSettings() {}

    static Setting<String> press(Rules rules) {
        List<String> names =
                new ArrayList<>(rules.commands().stream().map(Command::name).toList());
        names.addAll(inputs(rules, true));
        return Setting.optional("press", Choice.of("command", names), "A command, or an edge press such as a jump.");
    }

    static Setting<String> hold(Rules rules) {
        return Setting.optional("hold", Choice.of("held input", inputs(rules, false)), "A button or an axis to hold.");
    }

    /** The name that a line presses or holds. */
    public static String key(Values line) {
        Choice<String> any = Choice.of("key", List.of());
        return line.find(Setting.optional("press", any, ""))
                .orElseGet(() -> line.get(Setting.optional("hold", any, "")));
    }

    private static List<String> inputs(Rules rules, boolean edges) {
        return rules.inputs().stream()
                .filter(input -> (input.kind() == Input.Kind.EDGE) == edges)
                .map(Input::name)
                .toList();
    }

    static Block block(Rules rules) {
        Setting<String> press = press(rules);
        Setting<String> hold = hold(rules);
        String example = rules.commands().isEmpty()
                ? "move: wander"
                : "press: " + rules.commands().get(0).name() + ", every: 2s";
        return Block.of(MOVE, press, ScriptArguments.WITH, hold, Timing.AT, Timing.EVERY, Timing.FOR, WHEN, AMOUNT)
                .suchAs("script: [{ " + example + " }]")
                .either(MOVE, press, hold, WHEN)
                .either(press, hold, AMOUNT)
                .either(WHEN, hold, Timing.EVERY)
                .checkedBy((line, reading) -> {
                    String problem = line.has(press) ? pressProblem(line, line.get(press), rules) : problem(line, hold);
                    if (problem != null) {
                        reading.problem(line.origin(), problem);
                    }
                });
    }

    private static @Nullable String pressProblem(Values line, String name, Rules rules) {
        if (line.has(WHEN)) {
            return inputs(rules, true).contains(name) ? "only a command can wait until it is ready; use 'every'" : null;
        }
        if (line.has(Timing.FOR)) {
            return "a press has no length; leave out 'for', or use it with 'when: ready'";
        }
        return line.has(Timing.AT) || line.has(Timing.EVERY) ? null : "say when to press: give 'at', 'every' or 'when'";
    }

    private static @Nullable String problem(Values line, Setting<String> hold) {
        if (line.has(ScriptArguments.WITH)) {
            return "only a press takes 'with'";
        }
        if (!line.has(MOVE) && !line.has(hold)) {
            return "a script line needs 'move', 'press' or 'hold'";
        }
        return line.has(Timing.EVERY) && !line.has(Timing.FOR) && !turns(line)
                ? "something that repeats needs 'for', to say how long it lasts each time"
                : null;
    }

    /** Whether {@code every} paces the line's turns, rather than repeating the line. */
    public static boolean turns(Values line) {
        return line.has(MOVE) && (line.get(MOVE) == Move.WANDER || line.get(MOVE) == Move.CIRCLE);
    }

    static List<Values> gamesOwn(Rules rules) {
        Block block = block(rules);
        Reading reading = new Reading(rules.tickRate());
        List<Values> lines = new ArrayList<>();
        for (Map<String, String> line : rules.script()) {
            List<Tree.Entry> entries = new ArrayList<>();
            List<Tree.Entry> with = new ArrayList<>();
            line.forEach((key, text) -> (key.startsWith(WITH) ? with : entries)
                    .add(new Tree.Entry(key.replace(WITH, ""), Origin.DEFAULT, new Tree.Text(text, Origin.DEFAULT))));
            if (!with.isEmpty()) {
                entries.add(new Tree.Entry(
                        ScriptArguments.WITH.name(), Origin.DEFAULT, new Tree.Keys(with, Origin.DEFAULT)));
            }
            lines.add(block.read(new Tree.Keys(entries, Origin.DEFAULT), reading));
        }
        if (!reading.problems().isEmpty()) {
            throw new IllegalArgumentException(
                    "the game's own script: " + reading.problems().get(0).message());
        }
        return List.copyOf(lines);
    }
}

package dev.lagbench.scenario;

import dev.lagbench.game.Point;
import dev.lagbench.game.Rules;
import dev.lagbench.settings.Amount;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Choice;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.ListOf;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;
import java.util.List;

/** The keys of a player group that say how its players behave. */
public final class PlayerSettings {
    public static final Setting<Double> HEADING = Setting.of(
            "heading",
            Amount.of(Dimension.ANGLE, -7, 7),
            0.0,
            "The way that the player faces: 0 is north (+z), and 90deg is east (+x).");
    public static final Setting<Double> SPEED = Setting.of(
            "speed", Amount.of(Dimension.SPEED, 0, 100), 0.0, "The speed along that heading, for a body that coasts.");
    public static final Setting<Values> START = Setting.optional(
            "start",
            Point.BLOCK.and(List.of(HEADING, SPEED)).suchAs("start: { x: 2m, z: 0 }"),
            "Where the group's first player starts; the rest stand 3m apart to the east. By default all players do.");

    public static final Setting<Double> CLOCK = Setting.of(
            "clock",
            Amount.of(Dimension.SKEW, -0.1, 0.1).off(0),
            0.0,
            "How much faster than true time the client's clock runs, such as +200ppm.");
    public static final Setting<Double> FRAME_RATE = Setting.of(
            "frame_rate",
            Amount.of(Dimension.RATE, 1, 1000).off(Amount.UNLIMITED),
            Amount.UNLIMITED,
            "How often the client gets to run. The ticks that are due then run in a batch.");

    /** To read a group's own keys for any model. */
    public static final Setting<Values> NETCODE = netcode(Block.of());

    /** To read the script of any game. */
    static final Setting<List<Values>> SCRIPT = Setting.optional("script", new ListOf<>("script", Block.of(), 0), "");

    private PlayerSettings() {}

    /** The keys for one game. A group's name, count, network and expectations are the loader's to add. */
    public static Block block(Rules rules) {
        return Block.of(script(rules), START, body(rules), CLOCK, FRAME_RATE)
                .nesting(SCRIPT.name(), ScriptSettings.block(rules));
    }

    public static Setting<Values> netcode(Block keys) {
        return Setting.optional("netcode", keys, "Keys laid over the scenario's netcode, for this group.");
    }

    static Setting<List<Values>> script(Rules rules) {
        return Setting.of(
                "script",
                new ListOf<>("script", ScriptSettings.block(rules), 64),
                ScriptSettings.gamesOwn(rules),
                "What each player does. By default, the game's own script.");
    }

    public static Setting<String> body(Rules rules) {
        return Setting.of(
                "body",
                Choice.of("body", rules.bodies()),
                rules.bodies().get(0),
                "Which of the game's kinds of body the player has.");
    }
}

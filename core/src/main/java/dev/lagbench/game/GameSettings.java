package dev.lagbench.game;

import dev.lagbench.settings.Amount;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Choice;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Flag;
import dev.lagbench.settings.ListOf;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;
import java.util.List;

/** The keys under {@code game:} that every game takes. */
public final class GameSettings {
    /** How finely a client holds its numbers. */
    public enum Precision {
        FLOAT64,
        FLOAT32
    }

    static final Setting<List<Values>> WALLS =
            Setting.of("walls", new ListOf<>("wall", Walls.WALL, 256), List.of(), "Straight walls on the ground.");
    static final Setting<Double> DRIFT = Setting.of(
            "drift",
            Amount.of(Dimension.SHARE, -0.5, 0.5).off(0),
            0.0,
            "How far the client's speeds along the ground are off, as with a mismatched constant.");
    static final Setting<Precision> CLIENT_PRECISION = Setting.of(
            "client_precision",
            Choice.of("precision", Precision.values()),
            Precision.FLOAT64,
            "What the client rounds its state to after each step.");
    static final Setting<Double> SNAPSHOT_SIZE = Setting.optional(
            "snapshot_size",
            size(),
            "A real game's whole snapshot payload, in place of the declared fields of each player in it.");
    static final Setting<Double> INPUT_SIZE = Setting.optional(
            "input_size",
            size(),
            "A real game's size for one tick's input, in place of the size of the declared inputs.");

    private GameSettings() {}

    static Setting<Boolean> checks(GameType type) {
        return Setting.of(
                "checks",
                Flag.TYPE,
                !type.trusted(),
                "Whether prediction checks watch the game. They are on unless it is built in.");
    }

    private static Amount size() {
        return Amount.of(Dimension.SIZE, 1, 64_000).wholeOnly();
    }

    /** Every key under {@code game:} for one game. */
    public static Block of(GameType type) {
        Setting<String> name = Setting.of("name", Choice.of("game", List.of(type.name())), type.name(), type.help());
        return Block.of(name)
                .and(type.settings())
                .and(common())
                .and(List.of(checks(type)))
                .shortFor(name);
    }

    public static Block common() {
        return Block.of(WALLS, DRIFT, CLIENT_PRECISION, SNAPSHOT_SIZE, INPUT_SIZE);
    }
}

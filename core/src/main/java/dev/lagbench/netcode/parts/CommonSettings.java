package dev.lagbench.netcode.parts;

import dev.lagbench.game.Rules;
import dev.lagbench.settings.Amount;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;
import java.util.List;

/** Keys under {@code netcode:} that several models take. */
public final class CommonSettings {
    public static final Setting<Double> SNAPSHOT_RATE = Setting.of(
            "snapshot_rate",
            Amount.of(Dimension.RATE, 0.1, 1000),
            20.0,
            "How often state is reported, at most once a tick. The default is our choice.");
    public static final Setting<Double> VISIBLE = Setting.of(
            "visible",
            Amount.count(0, 10_000),
            31.0,
            "How many other players a snapshot carries, nearest first. The default is our choice.");
    public static final Setting<Double> REDUNDANCY = Setting.of(
            "redundancy",
            Amount.count(1, 128),
            3.0,
            "How many of the newest inputs ride in each packet. The default is our choice.");
    public static final Setting<Double> HISTORY = Setting.of(
            "history",
            Amount.time(Nanos.MILLI, Nanos.MINUTE),
            2e9,
            "How many unconfirmed inputs the client can keep. The default is our choice.");

    private CommonSettings() {}

    /** {@code commands:}, where each of a game's commands can have its own values for some of a model's keys. */
    public static Setting<Values> commands(Rules rules, Block keys) {
        Block overrides = keys.and(
                keys.settings().stream().map(key -> key.withFallback(null)).toList());
        List<Setting<Values>> each = rules.commands().stream()
                .map(command -> Setting.optional(command.name(), overrides, "Keys for this command alone."))
                .toList();
        return Setting.of("commands", Block.of().and(each), "Keys for one command, under its name.");
    }

    /** The model's settings as they apply to each command, by its index. */
    public static List<Values> byCommand(Rules rules, Block keys, Values settings) {
        Values commands = settings.get(commands(rules, keys));
        return rules.commands().stream()
                .map(command -> keys.layer(settings, commands.get(Setting.of(command.name(), keys, ""))))
                .toList();
    }
}

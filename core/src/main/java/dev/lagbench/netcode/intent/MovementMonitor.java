package dev.lagbench.netcode.intent;

import dev.lagbench.game.Change;
import dev.lagbench.game.Field;
import dev.lagbench.game.Rules;
import dev.lagbench.game.State;
import dev.lagbench.settings.Amount;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;
import java.util.Optional;

/**
 * Looks at where one player says that they are, at fixed times of the server's. It cannot tell a cheat from a link that
 * held the reports back.
 */
final class MovementMonitor {
    private static final Setting<Double> SPEED = Setting.of(
            "speed",
            Amount.of(Dimension.SPEED, 0.1, 10_000).off(Amount.UNLIMITED),
            Amount.UNLIMITED,
            "The fastest that the server believes a player to move along the ground.");
    private static final Setting<Double> EVERY = Setting.of(
            "every", Amount.time(Nanos.MILLI, Nanos.MINUTE), 0.5e9, "How often it looks. The default is our choice.");
    static final Setting<Values> SETTING = Setting.of(
            "movement_monitor",
            Block.of(SPEED, EVERY).shortFor(SPEED),
            "Puts back a player who has come further than this speed allows since it last looked.");

    private final int ticks;
    private final double reach;
    private final State believed;
    private final State reported;
    // How far the server has moved the player since its last look, and before that. A report of it may still be on its
    // way.
    private double excused;
    private double excusedEarlier;

    MovementMonitor(Values settings, Rules rules, State first) {
        ticks = Math.max(1, Nanos.toTicks(settings.get(SETTING).nanos(EVERY), rules.tickRate()));
        reach = settings.get(SETTING).get(SPEED) * ticks / rules.tickRate();
        believed = first.copy();
        reported = first.copy();
    }

    static boolean on(Values settings) {
        return settings.get(SETTING).get(SPEED) != Amount.UNLIMITED;
    }

    void report(State pose) {
        reported.copyFrom(pose, Field.POSITION);
    }

    /** The server itself has moved the player. */
    void excuse(double metres) {
        excused += metres;
    }

    /** The player has yet to hear of it. */
    void keepExcuses() {
        excused += excusedEarlier;
        excusedEarlier = 0;
    }

    /** The change that puts the player back, if it is time to look and they have come too far. */
    Optional<Change> look(long tick) {
        if (tick % ticks != 0) {
            return Optional.empty();
        }
        double east = reported.x() - believed.x();
        double north = reported.z() - believed.z();
        boolean believable = Math.sqrt(east * east + north * north) <= reach + excused + excusedEarlier;
        excusedEarlier = excused;
        excused = 0;
        if (believable) {
            believed.copyFrom(reported, Field.POSITION);
            return Optional.empty();
        }
        report(believed);
        State place = believed.copy();
        return Optional.of(player -> player.copyFrom(place, Field.POSITION));
    }
}

package dev.lagbench.netcode.parts;

import dev.lagbench.game.Field;
import dev.lagbench.game.Rules;
import dev.lagbench.game.State;
import dev.lagbench.settings.Amount;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;
import org.jspecify.annotations.Nullable;

/** Decides whether a correction is drawn as a slide or as a jump. It never feeds back into the simulation. */
public final class Smoothing {
    private static final Setting<Double> MAX =
            Setting.of("max", Amount.time(0, 10 * Nanos.SECOND).off(0), 0.4e9, "The longest that a slide takes.");
    private static final Setting<Double> SNAP_SPEED_TIME = Setting.of(
            "snap_speed_time",
            Amount.time(0, 10 * Nanos.SECOND).off(0),
            0.4e9,
            "A snap also has to exceed the distance covered in this time at the server's speed.");

    private final double snapMetres;
    private final double snapSeconds;
    private final @Nullable Field velocity;

    public Smoothing(Rules rules, Values netcode) {
        Values values = netcode.get(setting(rules));
        snapMetres = values.get(snapDistance(rules));
        snapSeconds = values.get(SNAP_SPEED_TIME) / Nanos.SECOND;
        velocity = rules.fields().stream()
                .filter(field -> field.name().equals("velocity") && field.kind() == Field.Kind.VECTOR)
                .findFirst()
                .orElse(null);
    }

    private static Setting<Double> snapDistance(Rules rules) {
        return Setting.of(
                "snap_distance",
                Amount.of(Dimension.LENGTH, 0, 10_000).off(Amount.UNLIMITED),
                rules.snapDistance(),
                "A correction larger than this can be a snap.");
    }

    public static Setting<Values> setting(Rules rules) {
        return Setting.of(
                "smoothing", Block.of(MAX, snapDistance(rules), SNAP_SPEED_TIME), "How a correction is drawn.");
    }

    public boolean snaps(double metres, State server) {
        if (velocity == null) {
            return metres > snapMetres;
        }
        double x = server.x(velocity);
        double y = server.y(velocity);
        double z = server.z(velocity);
        return metres > snapMetres && metres > Math.sqrt(x * x + y * y + z * z) * snapSeconds;
    }
}

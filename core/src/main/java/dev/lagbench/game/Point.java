package dev.lagbench.game;

import dev.lagbench.settings.Amount;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;

/** A place on the ground, in metres. */
public record Point(double x, double z) {
    /** A coordinate as a scenario writes it. */
    public static final Amount COORDINATE = Amount.of(Dimension.LENGTH, -100_000, 100_000);

    public static final Setting<Double> X = Setting.of("x", COORDINATE, 0.0, "East of the origin.");
    public static final Setting<Double> Z = Setting.of("z", COORDINATE, 0.0, "North of the origin.");
    public static final Block BLOCK = Block.of(X, Z);

    public static Point of(State state) {
        return new Point(state.x(), state.z());
    }

    public double distanceTo(Point other) {
        return Math.sqrt((x - other.x) * (x - other.x) + (z - other.z) * (z - other.z));
    }

    public static Point of(Values values) {
        return new Point(values.get(X), values.get(Z));
    }
}

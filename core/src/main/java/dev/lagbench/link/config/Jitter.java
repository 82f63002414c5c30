package dev.lagbench.link.config;

import dev.lagbench.settings.Amount;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Choice;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;

/**
 * How trips vary around the delay.
 *
 * @param sizeNanos the most either way for {@link Shape#UNIFORM}, else the standard deviation
 * @param memoryNanos the time over which trips are alike; 0 for independent ones
 */
public record Jitter(Shape shape, long sizeNanos, long memoryNanos) {
    /** The distribution that trips are drawn from. */
    public enum Shape {
        UNIFORM,
        NORMAL,
        LOGNORMAL,
        PARETO,
        NETEM_PARETO,
        NETEM_PARETONORMAL
    }

    public static final Jitter NONE = new Jitter(Shape.UNIFORM, 0, 0);

    private static final Amount SIZE = Amount.time(0, Nanos.MINUTE).bare("ms").off(0);
    private static final Setting<Double> WITHIN =
            Setting.of("within", SIZE, 0.0, "Each trip varies uniformly by up to this much either way.");
    private static final Setting<Double> SD = Setting.optional("sd", SIZE, "The standard deviation of a trip.");
    private static final Setting<Shape> SHAPE = Setting.of(
            "shape",
            Choice.of("shape", new Shape[] {
                Shape.NORMAL, Shape.LOGNORMAL, Shape.PARETO, Shape.NETEM_PARETO, Shape.NETEM_PARETONORMAL
            }),
            Shape.NORMAL,
            "The distribution of trips, whose mean is the delay. For the two of netem, sd is only a scale.");
    private static final Setting<Double> MEMORY = Setting.of(
            "memory",
            Amount.time(0, Nanos.HOUR).off(0),
            100.0 * Nanos.MILLI,
            "Trips within this time of each other are alike; 0 makes them independent.");

    static final Block BLOCK = Block.of(WITHIN, SD, SHAPE, MEMORY)
            .orJust(WITHIN)
            .either(WITHIN, SD, SHAPE, MEMORY)
            .checkedBy(Jitter::requireSd);

    static Jitter of(Values values) {
        return values.has(SD)
                ? new Jitter(values.get(SHAPE), values.nanos(SD), values.nanos(MEMORY))
                : new Jitter(Shape.UNIFORM, values.nanos(WITHIN), 0);
    }

    private static void requireSd(Values values, Reading reading) {
        if (!values.has(SD) && (values.has(SHAPE) || values.has(MEMORY))) {
            reading.problem(
                    values.origin(), "jitter: 'shape' and 'memory' need 'sd', as in { sd: 10ms, shape: normal }");
        }
    }

    /** Whether every trip is positive, so that their mean has to be. */
    public boolean needsDelay() {
        return sizeNanos > 0 && (shape == Shape.LOGNORMAL || shape == Shape.PARETO);
    }

    @Override
    public String toString() {
        String size = Dimension.TIME.format((double) sizeNanos);
        return shape == Shape.UNIFORM ? size : "sd " + size + " " + SHAPE.type().write(shape);
    }
}

package dev.lagbench.link.path;

import dev.lagbench.link.config.Jitter;

/** The curves behind the tables that iproute2 ships for netem's skewed distributions, in units of the jitter. */
final class NetemShapes {
    /** The tables hold 16-bit numbers in steps of 1/8192. */
    private static final double LARGEST = 4;

    private NetemShapes() {}

    /** The value at the same quantile as this draw from the standard normal. */
    static double at(Jitter.Shape shape, double normal) {
        double pareto = Math.min(LARGEST, (1 / StrictMath.cbrt(shareAbove(normal)) - 1.5) * 4 / 3);
        return shape == Jitter.Shape.NETEM_PARETO ? pareto : Math.min(LARGEST, (normal + 3 * pareto) / 4);
    }

    /** Abramowitz and Stegun's 26.2.17, within 1e-7. A library's would not give the same bits on every JVM. */
    private static double shareAbove(double normal) {
        double t = 1 / (1 + 0.2316419 * Math.abs(normal));
        double series =
                t * (0.319381530 + t * (-0.356563782 + t * (1.781477937 + t * (-1.821255978 + t * 1.330274429))));
        double tail = series * StrictMath.exp(-normal * normal / 2) / Math.sqrt(2 * Math.PI);
        return normal < 0 ? 1 - tail : tail;
    }
}

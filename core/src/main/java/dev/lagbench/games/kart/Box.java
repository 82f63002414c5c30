package dev.lagbench.games.kart;

import org.jspecify.annotations.Nullable;

/** A body's outline on the ground: a rectangle around a point, facing along a unit vector. */
record Box(double x, double z, double aheadX, double aheadZ, double halfWidth, double halfLength) {
    /**
     * Of two nearly parallel sides, the other box's is the way out. A kart moves along its own sides, so taking one of
     * those would let two karts that are toed in sink through each other.
     */
    private static final double OWN_SIDE_HANDICAP = 0.05;

    /** The way out of another box, as a unit vector, and how far. */
    record Overlap(double x, double z, double depth) {}

    /** Two rectangles are apart exactly when their shadows are, along one of their four sides. */
    @Nullable
    Overlap overlap(Box other) {
        double[] axes = {other.aheadX, other.aheadZ, other.aheadZ, -other.aheadX, aheadX, aheadZ, aheadZ, -aheadX};
        int least = 0;
        double leastDepth = Double.POSITIVE_INFINITY;
        for (int i = 0; i < axes.length; i += 2) {
            double apart = Math.abs((x - other.x) * axes[i] + (z - other.z) * axes[i + 1]);
            double depth = halfShadow(axes[i], axes[i + 1]) + other.halfShadow(axes[i], axes[i + 1]) - apart;
            if (depth <= 0) {
                return null;
            }
            if (depth + (least < 4 && i >= 4 ? OWN_SIDE_HANDICAP : 0) < leastDepth) {
                leastDepth = depth;
                least = i;
            }
        }
        double away = Math.copySign(1, (x - other.x) * axes[least] + (z - other.z) * axes[least + 1]);
        return new Overlap(away * axes[least], away * axes[least + 1], leastDepth);
    }

    private double halfShadow(double axisX, double axisZ) {
        return halfLength * Math.abs(aheadX * axisX + aheadZ * axisZ)
                + halfWidth * Math.abs(aheadZ * axisX - aheadX * axisZ);
    }
}

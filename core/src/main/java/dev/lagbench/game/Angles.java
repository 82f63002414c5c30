package dev.lagbench.game;

/** Angles in radians. {@code Math.sin} differs between CPUs and {@code StrictMath.sin} is slow, so this has its own. */
public final class Angles {
    public static final double TURN = 2 * Math.PI;

    private Angles() {}

    /** The same direction, from minus to plus half a turn. */
    public static double wrap(double angle) {
        return angle - TURN * Math.rint(angle * (1 / TURN));
    }

    /** Taylor's series over a quarter turn, good to 1e-11. */
    public static double sin(double angle) {
        double x = wrap(angle);
        if (Math.abs(x) > Math.PI / 2) {
            x = Math.copySign(Math.PI, x) - x;
        }
        double x2 = x * x;
        double x4 = x2 * x2;
        double low = (1 - x2 * (1.0 / 6)) + x4 * (1.0 / 120 - x2 * (1.0 / 5040));
        double high = (1.0 / 362_880 - x2 * (1.0 / 39_916_800))
                + x4 * (1.0 / 6_227_020_800.0 - x2 * (1.0 / 1_307_674_368_000.0));
        return x * (low + x4 * x4 * high);
    }

    public static double cos(double angle) {
        return sin(angle + Math.PI / 2);
    }
}

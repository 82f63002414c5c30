package dev.lagbench.link.netem;

import dev.lagbench.chance.Chance;
import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Dimension;
import java.math.BigDecimal;
import java.math.MathContext;

/**
 * netem's correlations. Linux averages each draw with the last, which bunches them around a half, so a correlated fault
 * does not strike the share that was asked for. Neither reading is safe to assume.
 */
final class Correlation {
    private static final int DRAWS = 1_000_000;
    private static final double DRAW_NANOS = 0x1p32;

    private Correlation() {}

    /** Refuses a correlation that would change anything, and offers both readings. */
    static void refuseOnFault(String option, double share, double correlation) {
        if (correlation == 0 || share == 0 || share == 1) {
            return;
        }
        String asked = option + " " + Dimension.SHARE.format(share);
        String linux = option + " " + rounded(shareOnLinux(share, correlation), 2);
        String meant = option.equals("loss")
                ? "'loss gemodel " + rounded(share * (1 - correlation), 4) + " "
                        + rounded((1 - share) * (1 - correlation), 4) + "' for that share in bursts"
                : "'" + asked + "' for that share";
        throw new BadValue("'" + asked + " " + Dimension.SHARE.format(correlation) + "' has a correlation, with which"
                + " Linux does not strike the share that it names. Write '" + linux + "' for what Linux does, or "
                + meant);
    }

    /**
     * Linux takes the remainder of a delay's draw by a small number, which wipes its correlation out. That holds while
     * the fresh part of the draw spans that number several times.
     */
    static void refuseOnDelay(double jitterNanos, double correlation) {
        if (correlation > 0 && (1 - correlation) * DRAW_NANOS < 4 * 2 * jitterNanos) {
            throw new BadValue(
                    "a correlation on 'delay' is not supported where it or the jitter is this large. Leave it"
                            + " out for independent trips, or write jitter: { sd: 10ms, memory: 100ms } for trips that are alike");
        }
    }

    private static double shareOnLinux(double share, double correlation) {
        Chance chance = Chance.of(0, 0);
        double draw = 0.5;
        int struck = 0;
        for (int i = 0; i < DRAWS; i++) {
            draw = (1 - correlation) * chance.nextDouble() + correlation * draw;
            struck += draw < share ? 1 : 0;
        }
        return (double) struck / DRAWS;
    }

    private static String rounded(double share, int digits) {
        return Dimension.SHARE.format(
                new BigDecimal(share).round(new MathContext(digits)).doubleValue());
    }
}

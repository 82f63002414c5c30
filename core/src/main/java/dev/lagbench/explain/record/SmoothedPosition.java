package dev.lagbench.explain.record;

import dev.lagbench.explain.story.Stretch;
import dev.lagbench.game.State;
import dev.lagbench.measure.Cause;
import dev.lagbench.settings.Nanos;

/** Where a player is drawn: the prediction, plus what is left of the corrections that are being smoothed away. */
final class SmoothedPosition {
    private static final long AFTER_SHOVE = 100 * Nanos.MILLI;

    private final long longest;

    // The prediction as last seen, and the drawn position's offset from it when the slide began.
    private double seenX;
    private double seenY;
    private double seenZ;
    private double offsetX;
    private double offsetY;
    private double offsetZ;
    private long startedAt;
    private long length;

    /** Under a model with no {@code smoothing}, every correction is a jump. */
    SmoothedPosition(ModelSettings modelSettings) {
        double max = modelSettings.under("smoothing").number("max");
        longest = Double.isNaN(max) ? 0 : (long) max;
    }

    void see(State predicted) {
        seenX = predicted.x();
        seenY = predicted.y();
        seenZ = predicted.z();
    }

    /** A correction says how far it moved the player, and where they were last seen says which way. Gives where from. */
    Stretch.Place corrected(State present, Evidence.Overruling correction, long at) {
        double x = seenX - present.x();
        double y = seenY - present.y();
        double z = seenZ - present.z();
        double distance = Math.sqrt(x * x + y * y + z * z);
        double scale = distance > 0 ? correction.metres() / distance : 0;
        see(present);
        if (correction.snapped()) {
            length = 0;
        } else if (distance > 0 && correction.metres() > 0) {
            double left = left(at);
            offsetX = offsetX * left + x * scale;
            offsetY = offsetY * left + y * scale;
            offsetZ = offsetZ * left + z * scale;
            startedAt = at;
            boolean shove = correction.cause() == Cause.OTHER_PLAYER || correction.cause() == Cause.SERVER_EVENT;
            length = shove ? Math.min(longest, AFTER_SHOVE) : longest;
        }
        return new Stretch.Place((float) (seenX + x * scale), (float) (seenY + y * scale), (float) (seenZ + z * scale));
    }

    private double left(long now) {
        return now >= startedAt + length || length == 0 ? 0 : 1 - (double) (now - startedAt) / (double) length;
    }

    Stretch.Place drawn(Stretch.Place predicted, long now) {
        double left = left(now);
        return left == 0
                ? predicted
                : new Stretch.Place(
                        (float) (predicted.x() + offsetX * left), (float) (predicted.y() + offsetY * left), (float)
                                (predicted.z() + offsetZ * left));
    }
}

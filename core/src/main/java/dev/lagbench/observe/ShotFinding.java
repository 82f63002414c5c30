package dev.lagbench.observe;

import dev.lagbench.game.Point;
import dev.lagbench.measure.DenialCause;
import org.jspecify.annotations.Nullable;

/**
 * A shot that was denied, or that hit a player behind cover.
 *
 * @param denial null where it hit behind cover
 * @param server null where the server never cast it
 * @param passedBy how far from the target's middle it passed on the server, in metres
 * @param ownScreen where the player who was hit behind cover had themselves
 */
public record ShotFinding(
        @Nullable DenialCause denial,
        ShotSide screen,
        @Nullable ShotSide server,
        double passedBy,
        @Nullable Point ownScreen) {}

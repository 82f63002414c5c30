package dev.lagbench.observe;

import dev.lagbench.game.Point;
import org.jspecify.annotations.Nullable;

/**
 * A shot as one end had it.
 *
 * @param hit the player whom it hit there, or {@code Step.NOBODY}
 * @param target where that end had the player who was hit on the shooter's screen, or else on the server
 * @param moment the true time at which it had the others; {@code Nanos.NEVER} where that was simply its present
 * @param guessed whether it had them past its newest snapshot
 */
public record ShotSide(int hit, Point shooter, @Nullable Point target, long moment, boolean guessed, long at) {}

/**
 * The API for games. Start at {@link dev.lagbench.game.GameType}.
 *
 * <ul>
 *   <li>A game implements {@code GameType}, {@code Game}, {@code Rule} and {@code Change}.
 *   <li>It uses {@code Declarations}, {@code Field}, {@code CommandField}, {@code Arguments}, {@code InputChange}, {@code Ray},
 *       {@code Input}, {@code State}, {@code Controls}, {@code Step},
 *       {@code Verdict}, {@code World}, {@code Crowd}, {@code Start}, {@code Walls} and {@code Angles}. Its settings are a
 *       {@code Block} of {@code Setting}s from {@code settings}.
 *   <li>Netcode plays a game through {@code Rules}, {@code Simulation}, {@code Authority}, {@code Command},
 *       {@code View}, {@code Shot}, {@code StateRing} and {@code Tolerance}.
 * </ul>
 *
 * <p>The other public types are those that these name. Only the bench constructs {@code Rules}, {@code Simulation}
 * and {@code Authority}.
 */
@NullMarked
package dev.lagbench.game;

import org.jspecify.annotations.NullMarked;

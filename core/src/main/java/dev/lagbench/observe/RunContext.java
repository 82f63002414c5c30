package dev.lagbench.observe;

import dev.lagbench.game.Rules;
import dev.lagbench.game.Tolerance;
import dev.lagbench.results.Catalog;
import dev.lagbench.results.Violation;
import dev.lagbench.sim.clock.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the observers of all players in one run share.
 *
 * @param playEnd the scenario's duration
 * @param clearAt when the link is cleared of faults
 * @param agreement within which the ends must agree once settled, or null where they need not
 * @param tolerance decides which fields a correction is said to have changed
 */
public record RunContext(
        int run,
        int players,
        Clock clock,
        long playEnd,
        long clearAt,
        Rules rules,
        Catalog catalog,
        @Nullable Tolerance agreement,
        Tolerance tolerance,
        HostTime server,
        List<Violation> violations) {

    boolean playing(long time) {
        return time >= 0 && time < playEnd;
    }
}

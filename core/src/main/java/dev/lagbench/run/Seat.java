package dev.lagbench.run;

import dev.lagbench.chance.Chance;
import dev.lagbench.game.Start;
import dev.lagbench.link.Link;
import dev.lagbench.observe.Observer;
import dev.lagbench.observe.Vantage;

/**
 * One player's part of a run, before either end exists.
 *
 * @param player from 0
 * @param chance the player's own stream, to split
 */
record Seat(
        int player, Scenario.Group group, Start start, Chance chance, Link link, Vantage vantage, Observer observer) {
    /** The stream of draws that both ends make alike. */
    Chance predictedChance() {
        return chance.split("predicted");
    }
}

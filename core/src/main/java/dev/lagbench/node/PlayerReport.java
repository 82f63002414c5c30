package dev.lagbench.node;

import dev.lagbench.game.Verdict;

/** What a client or a peer reports. */
public interface PlayerReport extends Report {
    void roundTrip(long nanos);

    /**
     * Ran a press ahead of its verdict, or ran it again in a correction.
     *
     * @param number the input or tick that it ran with; negative under a model that numbers none
     * @param allowed whether the player's own state allowed it
     * @param shown whether the player saw its effect
     */
    void predicted(Press press, long number, boolean allowed, boolean shown);

    /** The final verdict. A refusal of what the player saw is a rollback. */
    void resolved(Press press, Verdict verdict);
}

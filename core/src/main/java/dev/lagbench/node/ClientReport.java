package dev.lagbench.node;

import dev.lagbench.game.Controls;
import dev.lagbench.game.State;
import dev.lagbench.game.Verdict;

/** What a client reports. */
public interface ClientReport extends Report {
    /** Made the input of this number and stepped it, with this result. Numbers rise. */
    void madeInput(long number, Controls controls, State predicted);

    /** Made no input on this tick, for want of history. */
    void historyFull();

    void roundTrip(long nanos);

    /**
     * Ran a press ahead of its verdict, or ran it again in a correction.
     *
     * @param number the input or tick that it ran with; negative under a model that numbers none
     * @param allowed whether the client's own state allowed it
     * @param shown whether the player saw its effect
     */
    void predicted(Press press, long number, boolean allowed, boolean shown);

    /** The final verdict. A refusal of what the player saw is a rollback. */
    void resolved(Press press, Verdict verdict);

    /** Gave up waiting for the verdict. */
    void timedOut(Press press);

    /** Rolling a press back has also wiped out the effect of a newer one. */
    void wiped(Press rolledBack, Press newer);

    /** The message being handled is a snapshot: the newest so far, or else one that is ignored. */
    void snapshot(boolean fresh);

    /** The newest snapshot gives the state after this input, and the prediction of it is kept. */
    void confirmed(long number, State predicted, State actual);

    /** Overruled the prediction. */
    void corrected(Correction correction);
}

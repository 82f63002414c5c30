package dev.lagbench.node;

import dev.lagbench.game.Controls;
import dev.lagbench.game.Shot;
import dev.lagbench.game.State;

/** What a client reports. */
public interface ClientReport extends PlayerReport {
    /** Made the input of this number and stepped it, with this result. Numbers rise. */
    void madeInput(long number, Controls controls, State predicted);

    /** Made no input on this tick, for want of history. */
    void historyFull();

    /** Gave up waiting for the verdict. */
    void timedOut(Press press);

    /** Rolling a press back has also wiped out the effect of a newer one. */
    void wiped(Press rolledBack, Press newer);

    /** The message being handled is a snapshot: the newest so far, or else one that is ignored. */
    void snapshot(boolean fresh);

    /** The newest snapshot gives the state after this input, and the prediction of it is kept. */
    void confirmed(long number, State predicted, State actual);

    /** What a press hit on the screen. A command that has a {@code Ray} needs no such report. */
    void shot(Press press, Shot shot);

    /** Overruled the prediction. */
    void corrected(Correction correction);
}

package dev.lagbench.run;

/** The ends of one run, joined by their links and watched by their observers. */
interface Topology {
    /** Whether everything that was done during play has its outcome. */
    boolean settled();

    /** Whether every packet that was sent during play has been lost or handled. */
    boolean drained();

    /** Closes the counts, and checks the invariants that can only be checked at the end. */
    void finish();
}

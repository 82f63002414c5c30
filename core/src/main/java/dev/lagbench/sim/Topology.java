package dev.lagbench.sim;

/** The ends of one run, joined by their links and watched by their observers. */
interface Topology {
    /** Whether everything that was done during play has its outcome. */
    boolean settled();

    /** Whether every packet that was sent during play has been lost or handled. */
    boolean drained();

    /** Whether some player is still stepping on, slowly, and has taken fewer than this many steps since play. */
    default boolean creeping(long mostSteps) {
        return false;
    }

    /** Closes the counts, and checks the invariants that can only be checked at the end. */
    void finish();

    /** Lets a listener hear every end and pipe. */
    void attach(RunListener listener);
}

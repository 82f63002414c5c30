package dev.lagbench.explain;

/** Takes what a {@link Recorder} makes. */
public abstract class Audience {
    /** Whether it needs packets and positions. */
    abstract boolean watchesPlay();

    /** Something has happened. The episode fills in as the run goes on. */
    abstract void opened(Episode episode);

    /** Each player's chunks come in order. */
    abstract void closed(Chunk chunk);

    /** The run has come this far; {@link Nanos#NEVER} at its end. */
    abstract void reached(long now);
}

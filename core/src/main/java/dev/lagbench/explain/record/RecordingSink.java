package dev.lagbench.explain.record;

/** Takes what a {@link Recorder} makes. */
public abstract class RecordingSink {
    /** Whether it needs packets and positions. */
    protected abstract boolean watchesPlay();

    /** Something has happened. The evidence fills in as the run goes on. */
    protected abstract void opened(Evidence evidence);

    /** Each player's chunks come in order. */
    protected abstract void closed(Chunk chunk);

    /** The run has come this far; {@link Nanos#NEVER} at its end. */
    protected abstract void reached(long now);
}

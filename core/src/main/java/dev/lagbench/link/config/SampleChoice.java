package dev.lagbench.link.config;

import dev.lagbench.link.trace.TraceFile;

/**
 * Which lines of a recording are samples, and which of those were lost.
 *
 * @param host the one to read where a file has several, or empty
 */
public record SampleChoice(String host, Unclear unclear, LossColumn lossColumn) {
    public static final SampleChoice NONE = new SampleChoice("", Unclear.ASK, LossColumn.AUTO);

    /** What becomes of a line that may or may not be a loss. */
    public enum Unclear {
        ASK,
        LOST,
        SKIP
    }

    /** What a table's column of loss holds. */
    public enum LossColumn {
        AUTO,
        PERCENT,
        FRACTION,
        IGNORE
    }

    /** A file whose samples can be chosen. */
    public interface Source {
        TraceFile with(SampleChoice choice);
    }
}

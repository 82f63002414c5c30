package dev.lagbench.reports.document;

import dev.lagbench.reports.document.Cell.Tone;

/** A verdict in one word. */
public enum Badge {
    PASS(Tone.GOOD),
    FAIL(Tone.BAD),
    /** A comparison, or a game that hardly played, had no expectations to pass or fail. */
    DONE(Tone.FAINT),
    /** A tuning has an answer. */
    FOUND(Tone.GOOD),
    /** A tuning has no answer. */
    NONE(Tone.BAD),
    /** A scenario was removed from the baseline on purpose. */
    GONE(Tone.FAINT);

    private final Tone tone;

    Badge(Tone tone) {
        this.tone = tone;
    }

    public static Badge of(boolean passed) {
        return passed ? PASS : FAIL;
    }

    public boolean passed() {
        return tone != Tone.BAD;
    }

    public Cell cell() {
        return tone.of(name());
    }
}

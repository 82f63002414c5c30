package dev.lagbench.link.trace;

import dev.lagbench.settings.Origin;

/** A file that a {@code trace} names. Core knows no file format, so whoever reads a scenario supplies these. */
public interface TraceFile {
    /** Finds files. It is offered through the {@code Reading}. */
    interface Locator {
        /** Throws {@code BadValue} if there is no such recording. */
        TraceFile find(String path, Origin written);
    }

    /** What a file may not say of itself. Units are in nanoseconds; zero and empty mean not given. */
    record Hints(long intervalNanos, long unitNanos, long timeUnitNanos, String column, boolean oneWay) {
        public static final Hints NONE = new Hints(0, 0, 0, "", false);
    }

    /** The path from the scenario's folder, never absolute. */
    String name();

    /** Tells this file's content from another's of the same name. */
    String checksum();

    /** Whether it records capacity rather than delays. */
    boolean isCapacity();

    /** Reads the file the first time, and remembers it. Throws {@code BadValue} if it cannot be read. */
    Recording read(Hints hints);
}

package dev.lagbench.settings;

import java.util.List;

/** Settings as they were written, before any has a type. */
public sealed interface Tree {
    Origin origin();

    /** A single value. A key with nothing after it has empty text. */
    record Text(String text, Origin origin) implements Tree {}

    /** A list. */
    record Items(List<Tree> items, Origin origin) implements Tree {}

    /** Keys with their values, in the order written, repeats included. */
    record Keys(List<Entry> entries, Origin origin) implements Tree {}

    /** One key, where it stands, and its value. */
    record Entry(String key, Origin origin, Tree value) {}
}

package dev.lagbench.link.config;

import java.util.Locale;

/** Which way a packet goes: up is from client to server. */
public enum Direction {
    UP,
    DOWN;

    /** The name that users type and read. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}

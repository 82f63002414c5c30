package dev.lagbench.scenarios.recordings;

import dev.lagbench.settings.BadValue;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Collectors;

/** The hosts that a recording names. Several hosts are several links, so their samples are never pooled unasked. */
final class Hosts {
    private static final int MOST_NAMED = 30;

    private final String chosen;
    private final Set<String> seen = new LinkedHashSet<>();

    Hosts(String chosen) {
        this.chosen = chosen;
    }

    boolean takesAll() {
        return chosen.isEmpty() || chosen.equals("all");
    }

    boolean wants(String host) {
        return takesAll() || chosen.equalsIgnoreCase(host);
    }

    /** Whether a heading, which may give a name and an address, speaks of the chosen host. */
    boolean isIn(String line) {
        return takesAll()
                || Arrays.stream(line.split("[\\s()\\[\\]]+|:(?=\\s|$|\\d+/)")).anyMatch(this::wants);
    }

    void add(String host) {
        if (!host.isEmpty() && (seen.size() < MOST_NAMED || chosen.equalsIgnoreCase(host))) {
            seen.add(host);
        }
    }

    void requireOne() {
        if (chosen.isEmpty() && seen.size() > 1) {
            throw new BadValue(
                    "it has samples of several hosts; give the game's as 'host', or 'all' to pool them: " + names());
        }
        if (!takesAll() && seen.stream().noneMatch(this::wants)) {
            throw new BadValue("'host' is '" + RecordingLines.excerpt(chosen) + "', but the file names "
                    + (seen.isEmpty() ? "none" : "only " + names()));
        }
    }

    String names() {
        return seen.stream().map(RecordingLines::excerpt).collect(Collectors.joining(", "));
    }
}

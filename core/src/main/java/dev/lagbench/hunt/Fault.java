package dev.lagbench.hunt;

import dev.lagbench.link.config.Direction;
import dev.lagbench.link.config.Network;
import dev.lagbench.run.Moments;
import dev.lagbench.run.Scenario;
import dev.lagbench.settings.Plain;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * One entry that a hunt adds to the timeline.
 *
 * @param player from 1, or {@link #EVERYONE}
 * @param size as its kind's form has it
 * @param length of a change of network; a spell lasts for its size
 * @param every zero for a fault that happens once
 */
record Fault(Kind kind, Way way, int player, long at, long size, long length, long every) {
    static final int EVERYONE = 0;

    /** The directions that it acts on. */
    enum Way {
        BOTH,
        UP,
        DOWN
    }

    long lasts() {
        return kind.form == Kind.Form.SPELL ? size : length;
    }

    Fault startingAt(long time) {
        return new Fault(kind, way, player, time, size, length, every);
    }

    Fault sized(long other) {
        return new Fault(kind, way, player, at, other, length, every);
    }

    Fault lasting(long time) {
        return kind.form == Kind.Form.SPELL ? sized(time) : new Fault(kind, way, player, at, size, time, every);
    }

    Fault once() {
        return new Fault(kind, way, player, at, size, length, 0);
    }

    Fault going(Way other) {
        return new Fault(kind, other, player, at, size, length, every);
    }

    Fault on(int other) {
        return new Fault(kind, way, other, at, size, length, every);
    }

    /** As a scenario file has it. */
    Map<String, Object> entry(Scenario scenario, Bounds bounds) {
        Map<String, Object> entry = new LinkedHashMap<>();
        entry.put("at", Kind.time(at));
        if (every > 0) {
            entry.put("every", Kind.time(every));
        }
        entry.put("for", Kind.time(lasts()));
        if (kind.form == Kind.Form.SPELL && kind != Kind.BURST && way == Way.BOTH) {
            entry.put("event", kind.key());
        } else if (kind == Kind.LATENCY) {
            entry.put(
                    "network",
                    stepped(Moments.groupOf(scenario, Math.max(0, player - 1)).network()));
        } else {
            entry.put("network", directed(keys(bounds)));
        }
        if (player != EVERYONE && scenario.players() > 1) {
            entry.put("player", player);
        }
        return entry;
    }

    private Map<String, Object> keys(Bounds bounds) {
        if (kind == Kind.REORDER) {
            return Map.of(
                    kind.key(), Plain.with(Map.of("rate", kind.format(size)), "by", Kind.time(bounds.reorderBy())));
        }
        return kind.form == Kind.Form.SPELL ? Map.of("loss", "100%") : Map.of(kind.key(), kind.format(size));
    }

    private Map<String, Object> directed(Map<String, Object> keys) {
        return way == Way.BOTH ? keys : Map.of(way == Way.UP ? "up" : "down", keys);
    }

    /** A timeline entry replaces the latency, so the step is added to what the link has. */
    private Map<String, Object> stepped(Network link) {
        long up = link.delayNanos(Direction.UP);
        long down = link.delayNanos(Direction.DOWN);
        if (way != Way.BOTH) {
            return directed(delay((way == Way.UP ? up : down) + size));
        }
        return up == down
                ? Map.of("latency", Kind.time(up + down + size))
                : Plain.with(Map.of("up", delay(up + size / 2)), "down", delay(down + size / 2));
    }

    private static Map<String, Object> delay(long nanos) {
        return Map.of("delay", Kind.time(nanos));
    }

    /** Such as "a 340ms stall" or "5% loss". */
    String what() {
        String amount = kind.format(size);
        if (kind.form == Kind.Form.SPELL) {
            return (amount.matches("(8|1[18]\\D).*") ? "an " : "a ") + amount + " "
                    + kind.key().replace('_', ' ');
        }
        return kind == Kind.LATENCY ? amount + " more latency" : amount + " " + kind.key();
    }

    String describe(int players) {
        return what()
                + (way == Way.BOTH ? "" : way == Way.UP ? " on the way up" : " on the way down")
                + (kind.form == Kind.Form.SPELL ? "" : " for " + Kind.time(length))
                + " at " + Kind.time(at)
                + (every > 0 ? " and every " + Kind.time(every) : "")
                + (player != EVERYONE && players > 1 ? ", for player " + player : "");
    }
}

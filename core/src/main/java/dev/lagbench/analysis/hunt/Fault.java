package dev.lagbench.analysis.hunt;

import dev.lagbench.link.config.Direction;
import dev.lagbench.link.config.Network;
import dev.lagbench.scenario.PlainSettings;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.sim.PlayerEventTimes;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * One entry that a hunt adds to the timeline.
 *
 * @param player from 1, or {@link #EVERYONE}
 * @param size as its kind's form has it
 * @param length of a change of network; a period lasts for its size
 * @param every zero for a fault that happens once
 */
record Fault(FaultKind kind, Way way, int player, long at, long size, long length, long every) {
    static final int EVERYONE = 0;

    /** The directions that it acts on. */
    enum Way {
        BOTH,
        UP,
        DOWN
    }

    long lasts() {
        return kind.form == FaultKind.Form.SPELL ? size : length;
    }

    Fault startingAt(long time) {
        return new Fault(kind, way, player, time, size, length, every);
    }

    Fault sized(long other) {
        return new Fault(kind, way, player, at, other, length, every);
    }

    Fault lasting(long time) {
        return kind.form == FaultKind.Form.SPELL ? sized(time) : new Fault(kind, way, player, at, size, time, every);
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
        entry.put("at", FaultKind.time(at));
        if (every > 0) {
            entry.put("every", FaultKind.time(every));
        }
        entry.put("for", FaultKind.time(lasts()));
        if (kind.form == FaultKind.Form.SPELL && kind != FaultKind.BURST && way == Way.BOTH) {
            entry.put("event", kind.key());
        } else if (kind == FaultKind.LATENCY) {
            entry.put(
                    "network",
                    stepped(PlayerEventTimes.groupOf(scenario, Math.max(0, player - 1))
                            .network()));
        } else {
            entry.put("network", directed(keys(bounds)));
        }
        if (player != EVERYONE && scenario.players() > 1) {
            entry.put("player", player);
        }
        return entry;
    }

    private Map<String, Object> keys(Bounds bounds) {
        if (kind == FaultKind.REORDER) {
            return Map.of(
                    kind.key(),
                    PlainSettings.with(Map.of("rate", kind.format(size)), "by", FaultKind.time(bounds.reorderBy())));
        }
        return kind.form == FaultKind.Form.SPELL ? Map.of("loss", "100%") : Map.of(kind.key(), kind.format(size));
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
                ? Map.of("latency", FaultKind.time(up + down + size))
                : PlainSettings.with(Map.of("up", delay(up + size / 2)), "down", delay(down + size / 2));
    }

    private static Map<String, Object> delay(long nanos) {
        return Map.of("delay", FaultKind.time(nanos));
    }

    /** Such as "a 340ms stall" or "5% loss". */
    String what() {
        String amount = kind.format(size);
        if (kind.form == FaultKind.Form.SPELL) {
            return (amount.matches("(8|1[18]\\D).*") ? "an " : "a ") + amount + " "
                    + kind.key().replace('_', ' ');
        }
        return kind == FaultKind.LATENCY ? amount + " more latency" : amount + " " + kind.key();
    }

    String describe(int players) {
        return what()
                + (way == Way.BOTH ? "" : way == Way.UP ? " on the way up" : " on the way down")
                + (kind.form == FaultKind.Form.SPELL ? "" : " for " + FaultKind.time(length))
                + " at " + FaultKind.time(at)
                + (every > 0 ? " and every " + FaultKind.time(every) : "")
                + (player != EVERYONE && players > 1 ? ", for player " + player : "");
    }
}

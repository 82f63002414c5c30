package dev.lagbench.measure;

import static java.util.Map.entry;

import java.util.Map;

/**
 * The counter of each reason for refusing a command, with what the reason means. A game and a netcode may mean
 * different things by one word, such as {@code late}, so each has its own list.
 */
public final class Refusals {
    private static final String MALFORMED = "A field was out of range, or it reached the server far too early.";

    private static final Map<String, String> OF_GAME = Map.ofEntries(
            entry("faulted", "Its rule threw an exception."),
            entry("entity_gone", "Its target had left."),
            entry("malformed", MALFORMED),
            entry("not_controlled", "Its entity was not the player's, or had changed hands since the press."),
            entry("casting", "The player was still casting."),
            entry("no_charge", "It had no charge left."),
            entry("cooling_down", "Its cooldown had not ended."),
            entry("no_resource", "The player could not pay its cost."),
            entry("mistimed", "It fell outside its timing window."),
            entry("no_target", "It had no target."),
            entry("out_of_range", "Its target was too far away."),
            entry("no_kart", "There was no kart to enter."),
            entry("driving", "The player was already driving."));

    private static final Map<String, String> OF_NETCODE = Map.ofEntries(
            entry("unguarded", "The server has no validator for it."),
            entry("validator_crashed", "Its validator crashed on the server."),
            entry("session_changed", "The session ended or was locked while it was validated."),
            entry("handler_threw", "Its handler threw an exception on the server."),
            entry("input_lost", "The input that carried it did not reach the server in time."),
            entry("history_full", "It was pressed while the client's history was full."),
            entry("disconnected", "It was pressed while the player was disconnected."),
            entry("late", "It reached the server too late, or was pressed while the player was disconnected."),
            entry("too_fast", "It exceeded the rate limit."),
            entry("too_many", "Too many commands were already unanswered."),
            entry("malformed", MALFORMED),
            entry("player_left", "The player disconnected while it waited for its tick."));

    private Refusals() {}

    public static Metric.Counter ofGame(String reason) {
        return Metrics.REFUSED.part(reason, OF_GAME.getOrDefault(reason, "The game gave this reason."));
    }

    public static Metric.Counter ofNetcode(String reason) {
        return Metrics.REFUSED.part(reason, OF_NETCODE.getOrDefault(reason, "The netcode gave this reason."));
    }
}

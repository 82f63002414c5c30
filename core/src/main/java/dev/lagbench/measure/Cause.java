package dev.lagbench.measure;

import java.util.Locale;

/** Why a correction happened: the earliest divergence since the two ends last agreed. */
public enum Cause {
    INPUT_LOST("An input never reached the server."),
    INPUT_LATE("An input reached the server after its turn."),
    COMMAND_LATE("A command reached the server after its tick."),
    COMMAND_REFUSED("The server refused a command that the client had run."),
    COMMAND_MISPREDICTED("The server ran a command that the client had refused."),
    TIMEOUT("A command got no verdict in time."),
    SERVER_EVENT("The server changed the player, as with a knockback."),
    OTHER_PLAYER("Another player touched or changed this one."),
    CONTROL_CHANGED("The player gained or lost control of an entity. Only in a game that has entities."),
    MOVEMENT_MONITOR("The server did not believe how far the player had moved. Only with netcode.movement_monitor."),
    RESYNC("The client had fallen out of step, as after a freeze or a disconnect."),
    BACKLOG("Snapshots queued up on the way down, so the client fell out of step."),
    HISTORY_FULL("The client ran out of history while it waited for a snapshot, and fell out of step."),
    PEER_BEHIND("Another peer was running behind this one, so its input was made late."),
    DRIFT("The same inputs gave different results on the two ends.");

    private final String help;

    Cause(String help) {
        this.help = help;
    }

    public Metric.Counter counter() {
        return counter(help);
    }

    /** The same counter, in words that speak of no server. */
    public Metric.Counter counterBetweenPeers() {
        return counter(
                switch (this) {
                    case INPUT_LOST -> "The first packet with another peer's input was lost.";
                    case INPUT_LATE -> "Another peer's input arrived after its frame had been run.";
                    case SERVER_EVENT -> "A game event, such as a knockback, happened to another peer.";
                    default -> help;
                });
    }

    private Metric.Counter counter(String words) {
        return Metrics.CORRECTIONS.part(name().toLowerCase(Locale.ROOT), words);
    }
}

package dev.lagbench.measure;

import java.util.Locale;

/** Why a command got no verdict in time. */
public enum TimeoutCause {
    REQUEST_LOST("The request never reached the server."),
    REQUEST_LATE("The request was still on its way."),
    ACK_LOST("The server answered, and the answer was lost."),
    ACK_LATE("The server had the request, and its answer had not arrived yet."),
    RATE_LIMITED("The server dropped the request for want of a token."),
    NO_SESSION("The server dropped the request because the player had no session."),
    LOCKED("The server dropped the request because the player's profile was locked.");

    private final String help;

    TimeoutCause(String help) {
        this.help = help;
    }

    public Metric.Counter counter() {
        return Metrics.TIMEOUTS.part(name().toLowerCase(Locale.ROOT), help);
    }
}

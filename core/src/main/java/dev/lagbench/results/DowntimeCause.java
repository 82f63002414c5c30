package dev.lagbench.results;

import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import java.util.Locale;

/** Why a player could not play. Time that has several causes counts under the first of them. */
public enum DowntimeCause {
    FROZEN("The player's machine was frozen."),
    DISCONNECTED("The player had no session."),
    SERVER_FROZEN("The server was frozen."),
    CUT_OFF("Messages were sent, but for a while none got through."),
    WAITING("The netcode stood still, to wait for a peer or for room in its history."),
    SILENT("An end that should have kept sending, or making inputs, stopped.");

    private final String help;

    DowntimeCause(String help) {
        this.help = help;
    }

    public Metric.Counter counter() {
        return Metrics.DOWNTIME.part(name().toLowerCase(Locale.ROOT), help);
    }
}

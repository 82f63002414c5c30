package dev.lagbench.observe;

import dev.lagbench.link.config.Direction;
import dev.lagbench.results.Meter;

/** Measures the downtime of a player of whom only the traffic can be seen. */
public final class LinkObserver {
    private final RunContext context;
    private final PlayerCounters counters;
    private final Downtime downtime;

    /** Players are numbered from 0. */
    public LinkObserver(RunContext context, int player, Meter meter, IncidentListener listener) {
        this.context = context;
        this.counters = new PlayerCounters(context, meter, player);
        this.downtime = new Downtime(context, counters);
        counters.listener = listener;
        downtime.incoming.isTheOnlySign();
        downtime.outgoing.isTheOnlySign();
    }

    public Downtime downtime() {
        return downtime;
    }

    public void sent(Direction direction, long at) {
        silence(direction).sent(at);
    }

    public void arrived(Direction direction, long sentAt) {
        silence(direction).arrived(sentAt, context.clock().now());
    }

    private Silence silence(Direction direction) {
        return direction == Direction.UP ? downtime.outgoing : downtime.incoming;
    }

    /** Only the first breach of each check is kept. */
    public void violation(String check, String message) {
        counters.violation(check, message);
    }

    public void finish() {
        downtime.finish();
    }
}

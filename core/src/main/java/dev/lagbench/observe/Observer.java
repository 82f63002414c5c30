package dev.lagbench.observe;

import dev.lagbench.game.Command;
import dev.lagbench.game.StepListener;
import dev.lagbench.game.View;
import dev.lagbench.link.Link;
import dev.lagbench.measure.Metrics;
import dev.lagbench.node.ClientReport;
import dev.lagbench.node.Message;
import dev.lagbench.node.Press;
import dev.lagbench.node.ServerReport;
import dev.lagbench.results.Meter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Watches one player for one run: their client, the server's dealings with them, and their link. */
public final class Observer {
    /** Notes lost requests and verdicts on the presses that they concern. */
    public static final MessageLossListener LOSSES = (packet, why) -> {
        Message message = ((MessagePacket) packet).message();
        message.requests().forEach(press -> ((TracedPress) press).requestsLost++);
        message.verdicts().forEach(press -> ((TracedPress) press).acksLost++);
    };

    private final RunContext context;
    private final Link link;
    private final PlayerCounters counters;
    private final Traces traces;
    private final InputTrace inputs;
    private final ClientObserver client;
    private final ServerObserver server;
    private final Downtime downtime;
    private final int player;
    private @Nullable ViewObserver views;
    private boolean settled;
    private long stepsSincePlay;

    /** The link has to tell {@link #LOSSES} of what it loses. Players are numbered from 0. */
    public Observer(RunContext context, int player, Meter meter, Link link, HostTime clientTime) {
        this.context = context;
        this.player = player;
        this.link = link;
        this.counters = new PlayerCounters(context, meter, player);
        this.traces = Traces.of(context, counters, link.up());
        this.inputs = traces.inputs();
        this.client = new ClientObserver(context, counters, clientTime, traces);
        this.server = new ServerObserver(context, counters, traces);
        this.downtime = client.downtime;
    }

    /** Begins to measure views and shots, as far as the scenario has their metrics. */
    public void measureAgainst(OtherPlayers others) {
        if (context.catalog().has(Metrics.REMOTE_FRAMES)) {
            views = new ViewObserver(context, counters, player, link.down(), others);
        }
        if (context.catalog().has(Metrics.SHOTS)) {
            traces.commands().shots = new ShotTrace(context, counters, others);
        }
    }

    public boolean measuresViews() {
        return views != null;
    }

    public void clientDraws(@Nullable View view) {
        if (views != null) {
            views.frame(view);
        }
    }

    /** Has a recorder listen from now on. */
    public void tell(IncidentListener listener) {
        counters.listener = listener;
    }

    /** The client's lead at its latest tick of play, in ticks; NaN under a model that has none. */
    public double lead() {
        return client.lead();
    }

    public Downtime downtime() {
        return downtime;
    }

    public ClientReport clientReport() {
        return client;
    }

    public ServerReport serverReport() {
        return server;
    }

    public StepListener clientWatcher() {
        return client;
    }

    public StepListener serverWatcher() {
        return server;
    }

    public Press press(Command command, int target, long time) {
        return traces.commands().press(command, target, time);
    }

    public void clientTicks() {
        client.ticking();
    }

    public void clientReceives(Message message) {
        if (views != null && message.carriesPlayers()) {
            views.snapshots.arrived(client.hostTime.sentAt(), client.hostTime.arrivedAt());
        }
        downtime.incoming.arrived(client.hostTime.sentAt(), client.hostTime.arrivedAt());
    }

    public void clientSends(Message message) {
        downtime.outgoing.sent(context.clock().now());
        List<Press> requests = message.requests();
        for (int i = 0; i < requests.size(); i++) {
            ((TracedPress) requests.get(i)).requestsSent++;
        }
    }

    public void serverSends(Message message) {
        downtime.incoming.sent(context.clock().now());
        if (views != null && message.carriesPlayers()) {
            views.snapshots.sent(context.clock().now());
        }
        List<Press> verdicts = message.verdicts();
        for (int i = 0; i < verdicts.size(); i++) {
            ((TracedPress) verdicts.get(i)).acksSent++;
        }
    }

    public void serverReceives(Message message) {
        server.receives(message);
        inputs.arrived(message, server.hostTime);
        downtime.outgoing.arrived(server.hostTime.sentAt(), server.hostTime.arrivedAt());
        List<Press> requests = message.requests();
        for (int i = 0; i < requests.size(); i++) {
            ((TracedPress) requests.get(i)).requestArrived = true;
        }
    }

    /** Whether everything that the player did during play has its outcome. Once true, it stays true. */
    public boolean settle() {
        if (!settled
                && traces.commands().allResolved()
                && agreed()
                && drained()
                && !link.up()
                        .holds(packet ->
                                !((MessagePacket) packet).message().requests().isEmpty())) {
            settled = true;
            client.settle();
        }
        return settled;
    }

    private boolean agreed() {
        return context.agreement() == null || (traces.agreement().reached() && client.caughtUp());
    }

    /** Whether every packet that was sent during play has been lost or handled. */
    public boolean drained() {
        long now = context.clock().now();
        return link.up().drained(now) && link.down().drained(now);
    }

    /** Closes the counts, and checks the invariants that can only be checked at the end. */
    public void finish() {
        inputs.finish();
        if (views != null) {
            views.endStarvation(context.clock().now(), 0);
        }
        downtime.finish();
        traces.commands().finish();
        if (!settled && !agreed()) {
            counters.violation("ends_agree", traces.agreement().describe());
        }
        link.up().audit().or(link.down()::audit).ifPresent(fault -> counters.violation("packets_accounted", fault));
        if (!client.reached() && context.catalog().has(Metrics.UNREACHED)) {
            counters.count(Metrics.UNREACHED);
        }
    }

    public void setConnected(boolean connected) {
        server.setConnected(connected);
    }

    /** Whether the ends have yet to agree, but stepped on since this was last asked, and fewer times than this in all. */
    public boolean creeping(long mostSteps) {
        long steps = inputs.passed() - inputs.lastInPlay();
        boolean advanced = steps > stepsSincePlay;
        stepsSincePlay = steps;
        return !settled && advanced && steps < mostSteps;
    }
}

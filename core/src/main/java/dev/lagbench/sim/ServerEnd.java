package dev.lagbench.sim;

import dev.lagbench.chance.Chance;
import dev.lagbench.game.Authority;
import dev.lagbench.game.Change;
import dev.lagbench.link.Link;
import dev.lagbench.link.pipe.Packet;
import dev.lagbench.link.pipe.Pipe;
import dev.lagbench.measure.Cause;
import dev.lagbench.measure.Metrics;
import dev.lagbench.node.BadMessage;
import dev.lagbench.node.Message;
import dev.lagbench.node.Server;
import dev.lagbench.node.ServerNetcode;
import dev.lagbench.node.ServerNode;
import dev.lagbench.node.ServerReport;
import dev.lagbench.observe.Observer;
import dev.lagbench.observe.RunContext;
import dev.lagbench.observe.ServerTicks;
import dev.lagbench.schedule.RateSchedule;
import dev.lagbench.settings.Nanos;
import dev.lagbench.sim.host.Machine;
import java.util.List;

/** The server's machine, which runs the netcode's server and holds the true world. */
final class ServerEnd extends Endpoint implements ServerNode {
    final ServerTicks ticks;

    private final boolean timesTicks;
    private final long playEnd;
    private final RateSchedule tickRates;

    private final Observer[] observers;
    private final Sender[] outboxes;
    private final Authority world;
    private final Server server;

    ServerEnd(
            RunContext context,
            List<PlayerSetup> seats,
            List<Link> links,
            List<Observer> observers,
            Chance chance,
            Machine machine,
            RateSchedule tickRates,
            ServerNetcode netcode) {
        super(
                context,
                context.server(),
                links.stream().map(Link::up).toArray(Pipe[]::new),
                chance,
                machine,
                context.clock().now());
        this.playEnd = context.playEnd();
        this.tickRates = tickRates;
        this.ticks = new ServerTicks();
        this.timesTicks = context.catalog().has(Metrics.REMOTE_FRAMES)
                || context.catalog().has(Metrics.SHOTS);

        this.observers = observers.toArray(Observer[]::new);
        this.outboxes = links.stream().map(link -> new Sender(link.down())).toArray(Sender[]::new);
        this.world = new Authority(
                context.rules(),
                seats.stream().map(seat -> context.rules().spawn(seat.start())).toList(),
                player -> seats.get(player).predictedChance(),
                observers.stream().map(Observer::serverWatcher).toList(),
                false);
        this.server = netcode.server(this);
    }

    @Override
    void tick() {
        hostTime.ticks();
        server.onTick();
        if (tickRates.varies()) {
            overrun(Math.round(tickNanos() - Nanos.SECOND / tickRates.usual()));
        }
    }

    private double tickNanos() {
        return Nanos.SECOND / tickRates.at(clock.now());
    }

    @Override
    protected void receive(int sender, Packet packet) {
        Message message = open(packet);
        observers[sender].serverReceives(message);
        server.onMessage(sender, message);
    }

    void setConnected(int player, boolean connected) {
        actOnce(List.of(player, connected), () -> {
            world.setPresent(player, connected);
            observers[player].setConnected(connected);
            server.onSession(player, connected);
        });
    }

    void setEvent(int player, String event, boolean active) {
        actOnce(List.of(player, event, active), () -> server.onEvent(player, event, active));
    }

    void badMessage(int player, BadMessage kind) {
        actOnce(List.of(player, kind), () -> server.onBadMessage(player, kind));
    }

    /** A frozen server does each timeline entry's event once, as it wakes, however often it was due. */
    void queueEvent(int player, String entry, Change change) {
        Runnable queue = () -> world.queue(player, change, Cause.SERVER_EVENT);
        if (frozen()) {
            actOnce(List.of(player, entry), queue);
        } else {
            queue.run();
        }
    }

    boolean idle() {
        return world.idle() && !server.busy();
    }

    @Override
    public int players() {
        return observers.length;
    }

    @Override
    public void send(int player, Message message) {
        observers[player].serverSends(message);
        outboxes[player].send(message, clock.now());
    }

    @Override
    public Chance chance(String purpose, int player) {
        return chance(purpose).split(player);
    }

    @Override
    public Authority world() {
        return world;
    }

    @Override
    public void stepWorld(long tick) {
        if (timesTicks) {
            ticks.stepped(tick, clock.now(), tickNanos());
        }
        world.step(tick, clock.now() >= 0 && clock.now() < playEnd);
    }

    @Override
    public ServerReport report(int player) {
        return observers[player].serverReport();
    }
}

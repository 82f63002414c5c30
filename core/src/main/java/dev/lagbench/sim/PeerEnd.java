package dev.lagbench.sim;

import dev.lagbench.game.Authority;
import dev.lagbench.game.Change;
import dev.lagbench.game.Command;
import dev.lagbench.game.Simulation;
import dev.lagbench.link.pipe.Packet;
import dev.lagbench.link.pipe.Pipe;
import dev.lagbench.node.Message;
import dev.lagbench.node.Peer;
import dev.lagbench.node.PeerNetcode;
import dev.lagbench.node.PeerNode;
import dev.lagbench.node.PeerReport;
import dev.lagbench.node.Player;
import dev.lagbench.node.Press;
import dev.lagbench.observe.PeerObserver;
import dev.lagbench.observe.RunContext;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** A player's machine under netcode that has no server. All peers start on the same instant, as a match does. */
final class PeerEnd extends PlayerEnd implements PeerNode {
    private final PeerObserver observer;
    private final Map<Integer, Sender> outboxes = new HashMap<>();
    private final Authority world;
    private final Peer peer;

    /** {@code pipes} has, for each player, their pipe to each other player. */
    PeerEnd(
            RunContext context,
            List<PlayerSetup> seats,
            int player,
            List<Map<Integer, Pipe>> pipes,
            PeerObserver observer,
            PeerNetcode netcode) {
        super(
                context,
                seats.get(player),
                pipes.stream()
                        .flatMap(from -> Stream.ofNullable(from.get(player)))
                        .toArray(Pipe[]::new),
                context.clock().now());
        this.observer = observer;
        pipes.get(player).forEach((other, pipe) -> outboxes.put(other, new Sender(pipe)));
        this.world = new Authority(
                context.rules(),
                seats.stream().map(each -> context.rules().spawn(each.start())).toList(),
                each -> seats.get(each).predictedChance(),
                Collections.nCopies(seats.size(), observer),
                player == 0);
        this.peer = netcode.peer(this);
    }

    @Override
    Player netcode() {
        return peer;
    }

    @Override
    Simulation simulation() {
        return world.simulation(player());
    }

    @Override
    Press newPress(Command command, int target, long time) {
        return observer.press(command, target, time);
    }

    @Override
    void tick() {
        pressWhatIsReady();
        peer.onTick();
        observer.ticked();
    }

    /** A peer has no inbox from itself, so those after it are one place early. */
    @Override
    protected void receive(int inbox, Packet packet) {
        int from = inbox < player() ? inbox : inbox + 1;
        Message message = open(packet);
        observer.receives(from);
        peer.onMessage(from, message);
    }

    void queueEvent(String entry, Change change) {
        actOnce(entry, () -> peer.onGameEvent(change));
    }

    @Override
    public int players() {
        return outboxes.size() + 1;
    }

    @Override
    public void send(int to, Message message) {
        Objects.requireNonNull(outboxes.get(to), "a peer can send only to another peer")
                .send(message, clock.now());
        observer.sends(to);
    }

    @Override
    public Authority world() {
        return world;
    }

    @Override
    public PeerReport report() {
        return observer;
    }
}

package dev.lagbench.sim;

import dev.lagbench.link.pipe.Pipe;
import dev.lagbench.node.PeerNetcode;
import dev.lagbench.observe.Observer;
import dev.lagbench.observe.PeerObserver;
import dev.lagbench.observe.PlayerView;
import dev.lagbench.observe.RunContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Peers, each with a link to every other. A peer's links share their chance, as they share its one way out. */
final class PeerTopology implements Topology {
    private final List<PeerObserver> observers = new ArrayList<>();
    private final List<Map<Integer, Pipe>> outgoing = new ArrayList<>();
    private final List<PeerEnd> peers = new ArrayList<>();

    PeerTopology(RunContext context, List<PlayerSetup> seats, Set<String> touched, PeerNetcode netcode) {
        for (PlayerSetup seat : seats) {
            Map<Integer, Pipe> pipes = new TreeMap<>();
            for (PlayerSetup other : seats) {
                if (other.player() != seat.player()) {
                    pipes.put(
                            other.player(),
                            seat.linkTo(other, context, touched, (packet, why) -> {
                                        Observer.LOSSES.lost(packet, why);
                                        observers.get(seat.player()).lost(packet, why);
                                    })
                                    .up());
                }
            }
            outgoing.add(pipes);
            PeerObserver.join(observers, context, seat.meter(), seat.hostTime(), pipes);
        }
        for (PlayerSetup seat : seats) {
            PeerEnd peer = new PeerEnd(context, seats, seat.player(), outgoing, observers.get(seat.player()), netcode);
            peers.add(peer);
            seat.describeTo(observers.get(seat.player()).downtime(), context.clock());
            seat.timeline().onSessions(context.clock(), peer::setConnected);
            seat.timeline().onGameEvents(context.clock(), peer::queueEvent);
        }
    }

    @Override
    public boolean settled() {
        return peers.stream().allMatch(PeerEnd::idle) && observers.stream().allMatch(PeerObserver::settled);
    }

    @Override
    public boolean drained() {
        return observers.stream().allMatch(PeerObserver::drained);
    }

    @Override
    public void finish() {
        observers.forEach(PeerObserver::finish);
    }

    @Override
    public void attach(RunListener listener) {
        for (PeerEnd peer : peers) {
            PlayerView view = peer.view(peer.world()::state, () -> Double.NaN);
            observers.get(peer.player()).tell(listener.watch(peer.player(), view));
        }
        for (PeerEnd peer : peers) {
            outgoing.get(peer.player()).forEach((other, pipe) -> pipe.tap(listener.route(peer.player(), other)));
        }
    }
}

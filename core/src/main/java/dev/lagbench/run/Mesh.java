package dev.lagbench.run;

import dev.lagbench.explain.View;
import dev.lagbench.link.pipe.Pipe;
import dev.lagbench.node.PeerNetcode;
import dev.lagbench.observe.Observer;
import dev.lagbench.observe.PeerObserver;
import dev.lagbench.observe.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Peers, each with a link to every other. A peer's links share their chance, as they share its one way out. */
final class Mesh implements Topology {
    private final List<PeerObserver> observers = new ArrayList<>();
    private final List<Map<Integer, Pipe>> outgoing = new ArrayList<>();
    private final List<PeerEnd> peers = new ArrayList<>();

    Mesh(Session session, List<Seat> seats, Set<String> touched, PeerNetcode netcode) {
        for (Seat seat : seats) {
            Map<Integer, Pipe> pipes = new TreeMap<>();
            for (Seat other : seats) {
                if (other.player() != seat.player()) {
                    pipes.put(
                            other.player(),
                            seat.linkTo(other, session, touched, (packet, why) -> {
                                        Observer.LOSSES.lost(packet, why);
                                        observers.get(seat.player()).lost(packet, why);
                                    })
                                    .up());
                }
            }
            outgoing.add(pipes);
            PeerObserver.join(observers, session, seat.meter(), seat.vantage(), pipes);
        }
        for (Seat seat : seats) {
            PeerEnd peer = new PeerEnd(session, seats, seat.player(), outgoing, observers.get(seat.player()), netcode);
            peers.add(peer);
            seat.describeTo(observers.get(seat.player()).downtime(), session.clock());
            seat.timeline().onSessions(session.clock(), peer::setConnected);
            seat.timeline().onGameEvents(session.clock(), peer::queueEvent);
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
            View view = peer.view(peer.world()::state, () -> Double.NaN);
            observers.get(peer.player()).tell(listener.watch(peer.player(), view));
        }
        for (PeerEnd peer : peers) {
            outgoing.get(peer.player()).forEach((other, pipe) -> pipe.tap(listener.route(peer.player(), other)));
        }
    }
}

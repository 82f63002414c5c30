package dev.lagbench.run;

import dev.lagbench.chance.Chance;
import dev.lagbench.chance.Spells;
import dev.lagbench.game.Crowd;
import dev.lagbench.link.Link;
import dev.lagbench.measure.DowntimeCause;
import dev.lagbench.node.ServerNetcode;
import dev.lagbench.observe.Observer;
import dev.lagbench.observe.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A server, and a client for each of its players. */
final class Star implements Topology {
    private final List<Observer> observers = new ArrayList<>();
    private final List<ClientEnd> clients = new ArrayList<>();
    private final List<Link> links;
    private final ServerEnd server;

    Star(
            Scenario scenario,
            Session session,
            List<Seat> seats,
            Chance chance,
            Set<String> touched,
            ServerNetcode netcode) {
        links = seats.stream().map(seat -> seat.link(session, touched)).toList();
        for (Seat seat : seats) {
            observers.add(new Observer(session, seat.player(), seat.meter(), links.get(seat.player()), seat.vantage()));
        }
        Timeline ofServer = new Timeline(scenario, -1, "", chance, session.clearAt());
        Spells freezes = ofServer.spells(TimelineSettings.SERVER_FREEZE);
        Recurring.during(
                session.clock(),
                ofServer.spells(TimelineSettings.SERVER_FREEZE),
                on -> observers.forEach(each -> each.downtime().set(DowntimeCause.SERVER_FROZEN, on)));
        server = new ServerEnd(session, seats, links, observers, chance, new Machine(0, 0, freezes), netcode);
        Crowd firstView = server.world().snapshot();
        for (Seat seat : seats) {
            int player = seat.player();
            ClientEnd client =
                    new ClientEnd(session, seat, links.get(player), observers.get(player), firstView, netcode);
            clients.add(client);
            seat.describeTo(observers.get(player).downtime(), session.clock());
            seat.timeline().onSessions(session.clock(), connected -> {
                client.setConnected(connected);
                server.setConnected(player, connected);
            });
            for (String event : scenario.model().events()) {
                Recurring.during(
                        session.clock(),
                        seat.timeline().spells(event),
                        active -> server.setEvent(player, event, active));
            }
            seat.timeline().onGameEvents(session.clock(), (entry, change) -> server.queueEvent(player, entry, change));
        }
    }

    /** It also closes the counts of each player whose play has its outcome. */
    @Override
    public boolean settled() {
        if (!server.idle()) {
            return false;
        }
        boolean all = true;
        for (ClientEnd client : clients) {
            all &= client.idle() && observers.get(client.player()).settle();
        }
        return all;
    }

    @Override
    public boolean drained() {
        return observers.stream().allMatch(Observer::drained);
    }

    @Override
    public boolean creeping(long mostSteps) {
        return observers.stream().anyMatch(observer -> observer.creeping(mostSteps));
    }

    @Override
    public void finish() {
        observers.forEach(Observer::finish);
    }

    @Override
    public void attach(RunListener listener) {
        for (ClientEnd client : clients) {
            int player = client.player();
            Observer observer = observers.get(player);
            observer.tell(listener.watch(player, client.view(server.world()::state, observer::lead)));
            links.get(player).up().tap(listener.route(player, RunListener.SERVER));
            links.get(player).down().tap(listener.route(RunListener.SERVER, player));
        }
    }
}

package dev.lagbench.run;

import dev.lagbench.chance.Chance;
import dev.lagbench.chance.Spells;
import dev.lagbench.explain.Recorder;
import dev.lagbench.game.Crowd;
import dev.lagbench.game.State;
import dev.lagbench.link.Link;
import dev.lagbench.measure.DowntimeCause;
import dev.lagbench.node.ServerNetcode;
import dev.lagbench.observe.Observer;
import dev.lagbench.observe.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;

/** A server, and a client for each of its players. They know each other by {@link Seat#place}. */
final class Star {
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
        links = seats.stream().map(seat -> seat.link(session.clock(), touched)).toList();
        for (Seat seat : seats) {
            observers.add(new Observer(session, seat.player(), seat.meter(), links.get(seat.place()), seat.vantage()));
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
            int player = seat.place();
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

    List<Observer> observers() {
        return observers;
    }

    boolean serverIdle() {
        return server.idle();
    }

    /** Closes the counts of each player whose play has its outcome, and says whether that is all of them. */
    boolean settlePlayers() {
        boolean all = true;
        for (ClientEnd client : clients) {
            all &= client.idle() && observers.get(client.player()).settle();
        }
        return all;
    }

    State stateOnServer(int place) {
        return server.world().state(place);
    }

    /** {@code world} gives the state on the server of any player of the run. */
    void showTo(Recorder recorder, IntFunction<State> world) {
        for (ClientEnd client : clients) {
            int player = client.seat.player();
            Observer observer = observers.get(client.player());
            observer.tell(recorder.watch(player, client.view(world, observer::lead)));
            links.get(client.player()).up().tap(recorder.route(player, Recorder.SERVER));
            links.get(client.player()).down().tap(recorder.route(Recorder.SERVER, player));
        }
    }
}

package dev.lagbench.sim;

import dev.lagbench.chance.Chance;
import dev.lagbench.game.Crowd;
import dev.lagbench.link.Link;
import dev.lagbench.node.ServerNetcode;
import dev.lagbench.observe.Observer;
import dev.lagbench.observe.OtherPlayers;
import dev.lagbench.observe.RunContext;
import dev.lagbench.results.DowntimeCause;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenario.TimelineSettings;
import dev.lagbench.schedule.ActivePeriods;
import dev.lagbench.schedule.RateSchedule;
import dev.lagbench.settings.Amount;
import dev.lagbench.sim.host.Machine;
import dev.lagbench.sim.script.Recurring;
import dev.lagbench.sim.script.Timeline;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A server, and a client for each of its players. */
final class ServerTopology implements Topology {
    private final List<Observer> observers = new ArrayList<>();
    private final List<ClientEnd> clients = new ArrayList<>();
    private final List<Link> links;
    private final ServerEnd server;

    ServerTopology(
            Scenario scenario,
            RunContext context,
            List<PlayerSetup> seats,
            Chance chance,
            Set<String> touched,
            ServerNetcode netcode) {
        links = seats.stream().map(seat -> seat.link(context, touched)).toList();
        for (PlayerSetup seat : seats) {
            observers.add(
                    new Observer(context, seat.player(), seat.meter(), links.get(seat.player()), seat.hostTime()));
        }
        Timeline ofServer = new Timeline(scenario, -1, "", chance, context.clearAt());
        ActivePeriods freezes = ofServer.periods(TimelineSettings.SERVER_FREEZE);
        Recurring.during(
                context.clock(),
                ofServer.periods(TimelineSettings.SERVER_FREEZE),
                on -> observers.forEach(each -> each.downtime().set(DowntimeCause.SERVER_FROZEN, on)));
        Machine machine = new Machine(0, RateSchedule.steady(Amount.UNLIMITED), freezes);
        server = new ServerEnd(
                context, seats, links, observers, chance, machine, ofServer.serverTickRates(touched::add), netcode);
        OtherPlayers others = new OtherPlayers(
                server.world().players(),
                player -> clients.get(player).netcode().state(),
                server.ticks);
        observers.forEach(observer -> observer.measureAgainst(others));
        Crowd firstView = server.world().snapshot();
        for (PlayerSetup seat : seats) {
            int player = seat.player();
            ClientEnd client =
                    new ClientEnd(context, seat, links.get(player), observers.get(player), firstView, netcode);
            clients.add(client);
            seat.describeTo(observers.get(player).downtime(), context.clock());
            seat.timeline().onSessions(context.clock(), connected -> {
                client.setConnected(connected);
                server.setConnected(player, connected);
            });
            seat.timeline().onBadMessages(context.clock(), kind -> {
                client.badMessage(kind);
                server.badMessage(player, kind);
            });
            for (String event : scenario.model().events()) {
                Recurring.during(
                        context.clock(),
                        seat.timeline().periods(event),
                        active -> server.setEvent(player, event, active));
            }
            seat.timeline().onGameEvents(context.clock(), (entry, change) -> server.queueEvent(player, entry, change));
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

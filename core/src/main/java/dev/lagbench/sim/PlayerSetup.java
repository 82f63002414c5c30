package dev.lagbench.sim;

import dev.lagbench.chance.Chance;
import dev.lagbench.game.Start;
import dev.lagbench.link.Link;
import dev.lagbench.link.NetworkPath;
import dev.lagbench.link.config.Network;
import dev.lagbench.measure.Metrics;
import dev.lagbench.observe.Downtime;
import dev.lagbench.observe.HostTime;
import dev.lagbench.observe.MessageLossListener;
import dev.lagbench.observe.Observer;
import dev.lagbench.observe.RunContext;
import dev.lagbench.observe.TrafficCounter;
import dev.lagbench.results.DowntimeCause;
import dev.lagbench.results.Meter;
import dev.lagbench.scenario.PlayerSettings;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenario.TimelineSettings;
import dev.lagbench.schedule.RateSchedule;
import dev.lagbench.settings.Values;
import dev.lagbench.sim.clock.Clock;
import dev.lagbench.sim.host.Machine;
import dev.lagbench.sim.script.Recurring;
import dev.lagbench.sim.script.Timeline;
import java.util.List;
import java.util.Set;

/**
 * One player's part of a run, before any end exists.
 *
 * @param player from 0
 *
 * @param network the group's, with this player's own place in any recording
 * @param chance the player's own stream, to split
 * @param meter the group's
 */
record PlayerSetup(
        int player,

        Scenario.Group group,
        List<Values> script,
        Network network,
        Start start,
        Chance chance,
        Meter meter,
        Timeline timeline,
        RateSchedule frameRates,
        HostTime hostTime) {
    /** The stream of draws that all ends make alike. */
    Chance predictedChance() {
        return chance.split("predicted");
    }

    /** To the server. */
    Link link(RunContext context, Set<String> touched) {
        return open(context, touched, meter, Metrics.DOWN, Observer.LOSSES);
    }

    /** The links to all peers have the same chance. What comes back is TCP's acks, which count as the peer's way up. */
    Link linkTo(PlayerSetup peer, RunContext context, Set<String> touched, MessageLossListener losses) {
        return open(context, touched, peer.meter, Metrics.UP, losses);
    }

    private Link open(
            RunContext context,
            Set<String> touched,
            Meter backMeter,
            Metrics.Traffic back,
            MessageLossListener losses) {
        return new NetworkPath(
                        network,
                        timeline.disruptions(),
                        chance,
                        new TrafficCounter(meter, Metrics.UP, context.playEnd(), touched, losses),
                        new TrafficCounter(backMeter, back, context.playEnd(), touched, losses))
                .open(network.transport());
    }

    /** Tells the measure of downtime about the player's link, freezes and disconnects. */
    void describeTo(Downtime downtime, Clock clock) {
        downtime.allowFor(network.roundTripNanos());
        Recurring.during(
                clock, timeline.periods(TimelineSettings.FREEZE), on -> downtime.set(DowntimeCause.FROZEN, on));
        timeline.onSessions(clock, connected -> downtime.set(DowntimeCause.DISCONNECTED, !connected));
    }

    Machine machine() {
        return new Machine(
                group.settings().get(PlayerSettings.CLOCK), frameRates, timeline.periods(TimelineSettings.FREEZE));
    }
}

package dev.lagbench.sim;

import dev.lagbench.chance.Chance;
import dev.lagbench.game.CodeFailure;
import dev.lagbench.game.Point;
import dev.lagbench.game.Start;
import dev.lagbench.game.Tolerance;
import dev.lagbench.link.config.Network;
import dev.lagbench.node.Netcode;
import dev.lagbench.node.PeerNetcode;
import dev.lagbench.node.ServerNetcode;
import dev.lagbench.observe.HostTime;
import dev.lagbench.observe.RunContext;
import dev.lagbench.results.Meter;
import dev.lagbench.results.Results;
import dev.lagbench.results.Tally;
import dev.lagbench.results.Violation;
import dev.lagbench.scenario.PlayerSettings;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenario.TimelineSettings;
import dev.lagbench.scenario.TraceOffsets;
import dev.lagbench.schedule.RateSchedule;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Values;
import dev.lagbench.sim.clock.Clock;
import dev.lagbench.sim.script.Timeline;
import dev.lagbench.sim.watchdog.Activity;
import dev.lagbench.sim.watchdog.Watchdog;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongConsumer;

/** One run of a scenario: it builds the world, plays it, lets it settle, and gives the totals. */
public final class Run {
    private static final long SETTLING_ON_SAME_LINK = 10 * Nanos.SECOND;
    private static final long SETTLING_STEP = 50 * Nanos.MILLI;
    private static final double SPACING_METRES = 3;
    private static final int FEWEST_SLICES = 8;

    private final RunPlan plan;
    private final Scenario scenario;
    private final Netcode netcode;
    private final RunContext context;
    private final long longestRoundTrip;
    private final Map<String, Meter> meters = new LinkedHashMap<>();
    private final Set<String> touched = new TreeSet<>();
    private final List<PlayerSetup> seats = new ArrayList<>();

    private final Topology topology;

    /** Runs are numbered from 1. */
    public Run(RunPlan plan, int run) {
        this.plan = plan;
        this.scenario = plan.scenario();
        this.netcode = plan.netcode();
        this.longestRoundTrip = scenario.groups().stream()
                .mapToLong(group -> group.network().roundTripNanos())
                .max()
                .orElse(0);
        Tolerance agreement = netcode.agreement().orElse(null);
        Clock clock = new Clock(-warmUp(scenario, longestRoundTrip), scenario.players());
        this.context = new RunContext(
                run,
                scenario.players(),
                clock,
                scenario.durationNanos(),
                scenario.durationNanos() + SETTLING_ON_SAME_LINK,
                scenario.rules(),
                plan.catalog(),
                agreement,
                agreement == null ? new Tolerance(scenario.rules(), Values.NONE) : agreement,
                new HostTime(clock),
                new ArrayList<>());
        Watchdog.playing(new Activity.Play(scenario, run, context.clock()));
        Chance chance = Chance.of(scenario.seed(), run);
        for (Scenario.Group group : scenario.groups()) {
            Meter meter = new Meter();
            meters.put(group.name(), meter);
            for (int member = 0; member < group.count(); member++) {
                seat(group, member, meter, chanceOf(chance, seats.size()));
            }
        }
        try {
            this.topology = netcode instanceof PeerNetcode peers
                    ? new PeerTopology(context, seats, touched, peers)
                    : new ServerTopology(
                            scenario, context, seats, chance.split("server"), touched, (ServerNetcode) netcode);
        } catch (RuntimeException | Error thrown) {
            throw failure(thrown);
        }
    }

    public static Chance chanceOf(Chance run, int player) {
        return run.split("player").split(player);
    }

    /** Long enough to measure the link and settle on a lead, and a whole number of ticks, so that one falls on zero. */
    private static long warmUp(Scenario scenario, long roundTrip) {
        double tickRate = scenario.rules().tickRate();
        double seconds = 3 + Math.ceil(4.0 * roundTrip / Nanos.SECOND);
        return Math.round(Math.max(30, Math.ceil(seconds * tickRate)) * (Nanos.SECOND / tickRate));
    }

    private void seat(Scenario.Group group, int member, Meter meter, Chance chance) {
        int player = seats.size();
        Timeline timeline = new Timeline(scenario, player, group.name(), chance, context.clearAt());
        Network network =
                group.network().startingAt(TraceOffsets.of(scenario.seed(), context.run(), member, group.count()));
        Values place = group.settings().find(PlayerSettings.START).orElse(Values.NONE);
        double east = SPACING_METRES * (group.settings().has(PlayerSettings.START) ? member : player);
        Start start = new Start(
                place.get(Point.X) + east,
                place.get(Point.Z),
                place.get(PlayerSettings.HEADING),
                place.get(PlayerSettings.SPEED),
                group.settings().get(PlayerSettings.body(scenario.rules())));
        List<Values> script = Objects.requireNonNull(plan.scripts().get(group.name()));
        RateSchedule frameRates = timeline.frameRates(group.settings().get(PlayerSettings.FRAME_RATE), touched::add);
        seats.add(new PlayerSetup(
                player,
                group,
                script,
                network,
                start,
                chance,
                meter,
                timeline,
                frameRates,
                new HostTime(context.clock())));
    }

    public RunContext context() {
        return context;
    }

    /** Call it before any of the run is played. */
    public void attach(RunListener listener) {
        topology.attach(listener);
        Chance serverChance = Chance.of(scenario.seed(), context.run()).split("server");
        for (PlayerSetup seat : seats) {
            int player = seat.player();
            // Timelines of its own, so that the listener draws nothing from the run's streams.
            Timeline own = new Timeline(scenario, player, seat.group().name(), seat.chance(), context.clearAt());
            Timeline server = new Timeline(scenario, -1, "", serverChance, context.clearAt());
            listener.follow(player, TimelineSettings.FREEZE, own.periods(TimelineSettings.FREEZE));
            listener.follow(player, TimelineSettings.DISCONNECT, own.periods(TimelineSettings.DISCONNECT));
            listener.follow(player, TimelineSettings.SERVER_FREEZE, server.periods(TimelineSettings.SERVER_FREEZE));
            listener.followRates(
                    player, own.frameRates(seat.frameRates().usual(), name -> {}), server.serverTickRates(name -> {}));
            own.onBadMessages(context.clock(), kind -> listener.eventDue(player, TimelineSettings.BAD_MESSAGE));
            own.onGameEvents(context.clock(), (entry, change) -> listener.eventDue(player, own.eventOf(entry)));
        }
    }

    /** Plays only up to a time, and gives the invariants broken by then. */
    public List<Violation> playUntil(long time) {
        try {
            runUntil(time);
        } catch (RuntimeException | Error thrown) {
            throw failure(thrown);
        }
        Watchdog.progressed();
        return List.copyOf(context.violations());
    }

    /** Plays only up to a time, and gives what all players have measured by then. */
    public Tally measureUntil(long time) {
        try {
            runUntil(time);
        } catch (RuntimeException | Error thrown) {
            throw failure(thrown);
        }
        return meters.values().stream()
                .map(meter -> tally(meter, 1))
                .reduce(Tally::plusPlayers)
                .orElseThrow();
    }

    private void runUntil(long time) {
        context.clock().runUntil(time);
    }

    /** Plays it all, telling of each stretch of simulated time as it is done. */
    public Results play(LongConsumer progress) {
        long slice = Math.min(
                context.playEnd() / FEWEST_SLICES + 1, Math.max(10 * Nanos.SECOND, 10 * Nanos.MINUTE / seats.size()));
        try {
            for (long done = 0; done < context.playEnd(); done += slice) {
                long next = Math.min(context.playEnd(), done + slice);
                runUntil(next);
                progress.accept(next - done);
            }
            settle();
            topology.finish();
        } catch (RuntimeException | Error thrown) {
            throw failure(thrown);
        }
        Watchdog.progressed();
        Map<String, Tally> groups = new LinkedHashMap<>();
        for (Scenario.Group group : scenario.groups()) {
            long playerMillis = group.count() * Math.max(1, scenario.durationNanos() / Nanos.MILLI);
            Meter meter = Objects.requireNonNull(meters.get(group.name()));
            groups.put(group.name(), tally(meter, playerMillis));
        }
        return Results.ofRun(context.run(), groups, List.copyOf(context.violations()), touched);
    }

    private Tally tally(Meter meter, long playerMillis) {
        try {
            return meter.toTally(context.catalog(), playerMillis);
        } catch (IllegalArgumentException undeclared) {
            throw failure(
                    new CodeFailure(
                            undeclared.getMessage()
                                    + "; list the report that feeds it in reports(), a metric of your own in ownMetrics(), and a reason for refusing in refusals()"));
        }
    }

    private CodeFailure failure(Throwable thrown) {
        return CodeFailure.of(thrown, Run.class)
                .in(scenario.name(), context.run(), context.clock().now());
    }

    private void settle() {
        Clock clock = context.clock();
        long allowance = netcode.settlingNanos() + 20 * longestRoundTrip + netcode.patienceNanos();
        long mostSteps = Nanos.toTicks(netcode.settlingNanos(), scenario.rules().tickRate()) / 2;
        long deadline = Nanos.NEVER;
        while (!topology.settled() && clock.now() < deadline) {
            runUntil(clock.now() + SETTLING_STEP);
            if (deadline == Nanos.NEVER && clock.now() >= context.clearAt() && topology.drained()) {
                deadline = clock.now() + allowance;
            } else if (clock.now() >= deadline && topology.creeping(mostSteps)) {
                // A client with next to no history steps once per round trip, so a body takes far longer to come to
                // rest.
                deadline += allowance;
            }
        }
    }
}

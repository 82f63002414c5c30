package dev.lagbench.programs.virtual;

import dev.lagbench.chance.Chance;
import dev.lagbench.game.CodeFailure;
import dev.lagbench.link.config.Direction;
import dev.lagbench.programs.Programs;
import dev.lagbench.programs.monitor.RunMonitor;
import dev.lagbench.programs.monitor.Sighting;
import dev.lagbench.results.Wording;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.schedule.ActivePeriods;
import dev.lagbench.settings.Nanos;
import dev.lagbench.sim.watchdog.Watchdog;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * One run on the virtual clock. It goes in rounds. In each, the programs run side by side up to a horizon that no new
 * packet can reach them before, and then the network plays what they did, in order of time. No result depends on where
 * the rounds end.
 */
final class VirtualRun {
    private static final long LONGEST_ROUND = Nanos.SECOND;
    private static final long CHECK_EVERY = 50 * Nanos.MILLI;

    /** The clients start within this time of each other, so that their ticks are not all in step. */
    private static final long STAGGER = 50 * Nanos.MILLI;

    private record Done(SteppedProgram by, SteppedProgram.Event event) {}

    private final Programs programs;
    private final Scenario scenario;
    private final RunMonitor monitor;
    private final int port;
    private final Chance chance;

    /** The server first. */
    private final List<SteppedProgram> all;

    private final VirtualNetwork network;
    private final Router router;
    private final VirtualNetwork.Wiretap wiretap;
    private final long[] answeredAt;
    private final List<ActivePeriods> freezes = new ArrayList<>();
    private final Set<Integer> ended = new HashSet<>();
    private final List<Done> early = new ArrayList<>();
    private long listensAt = Nanos.NEVER;
    private long clientsStartAt = Nanos.NEVER;
    private long checksOverAt = Nanos.NEVER;
    private long fingerprint;
    private boolean over;

    VirtualRun(
            Programs programs,
            Scenario scenario,
            RunMonitor monitor,
            List<SteppedProgram> all,
            int port,
            Chance chance,
            VirtualNetwork.Wiretap wiretap) {
        this.programs = programs;
        this.scenario = scenario;
        this.monitor = monitor;
        this.all = all;
        this.port = port;
        this.chance = chance;
        this.answeredAt =
                LongStream.generate(() -> Nanos.NEVER).limit(scenario.players()).toArray();
        this.network = new VirtualNetwork(monitor, this::program, chance.split("ties"), (flow, direction, frame) -> {
            if (direction == Direction.DOWN && frame.payload().length > 0) {
                answeredAt[flow.player] = Math.min(answeredAt[flow.player], frame.time());
            }
            wiretap.delivering(flow, direction, frame);
        });
        this.wiretap = wiretap;
        this.router = new Router(network, this::program);
    }

    private SteppedProgram program(int player) {
        return all.get(player + 1);
    }

    /** Gives a number that is the same for runs whose packets had the same times and sizes, and whose watched lines agree. */
    long play(long lookahead, LongConsumer progress) throws IOException {
        program(RunMonitor.SERVER).startAt(0);
        long told = 0;
        while (!over) {
            round(lookahead);
            long played = network.begun() ? Math.max(0, Math.min(network.linkTime(), scenario.durationNanos())) : 0;
            if (played - told >= LONGEST_ROUND || over) {
                progress.accept((over ? scenario.durationNanos() : played) - told);
                told = played;
            }
        }
        router.refused()
                .forEach(destination -> monitor.warn(
                        "a program tried to reach " + destination + ", which is not the server, and was refused"));
        return fingerprint;
    }

    private void round(long lookahead) throws IOException {
        long now = network.now();
        long start = Math.min(network.dueAt(), now + LONGEST_ROUND);
        long nextFreeze = Nanos.NEVER;
        for (SteppedProgram program : all) {
            start = Math.min(start, awakeAt(program, now));
        }
        for (ActivePeriods periods : freezes) {
            periods.forget(network.linkTime() - 1);
            nextFreeze = Math.min(nextFreeze, network.trueTime(periods.nextChange(network.linkTime())));
        }
        long horizon = Math.min(start + lookahead, nextFreeze);
        network.foresee(horizon);
        List<SteppedProgram> due = new ArrayList<>();
        for (SteppedProgram program : all) {
            long awake = awakeAt(program, now);
            if (awake < horizon) {
                program.go(awake, horizon);
                due.add(program);
            }
        }
        List<Done> done = new ArrayList<>();
        for (SteppedProgram program : due) {
            List<SteppedProgram.Event> events = program.finishStep(network.begun());
            events.forEach(event -> done.add(new Done(program, event)));
            if (!events.isEmpty() && events.get(events.size() - 1) instanceof SteppedProgram.Ended end && end.hung()) {
                // The run is over, and waiting for each other program that hangs would only delay the news.
                break;
            }
        }
        done.sort(Comparator.comparingLong(each -> each.event.time()));
        replay(done, horizon);
    }

    /** When a program can next act: when it is due, or else when its freeze ends. */
    private long awakeAt(SteppedProgram program, long now) {
        long due = Math.max(now, program.dueAt());
        if (due >= Nanos.NEVER || !network.begun()) {
            return due;
        }
        // A round ends where a freeze begins, so only the present one can hold the program up.
        return Math.max(due, network.trueTime(freezes.get(program.player + 1).endOf(network.linkTime())));
    }

    private void replay(List<Done> done, long horizon) {
        long beginsAt = network.begun() ? Nanos.NEVER : readyAt(done);
        for (Done each : done) {
            advance(each.event.time(), beginsAt);
            if (!over) {
                take(each);
            }
        }
        advance(horizon, beginsAt);
        if (!network.begun()
                && horizon > programs.patienceNanos() + (clientsStartAt == Nanos.NEVER ? 0 : clientsStartAt)) {
            throw new CodeFailure(whyNotReady());
        }
    }

    private void advance(long time, long beginsAt) {
        if (beginsAt <= time && !network.begun()) {
            network.runUntil(beginsAt);
            begin();
        }
        // The network stops where the run ends, and not at the horizon after that.
        for (; !over && checksOverAt <= time; checksOverAt += CHECK_EVERY) {
            network.runUntil(checksOverAt);
            if (monitor.over(this::running)) {
                finish();
            }
        }
        if (!over) {
            network.runUntil(time);
        }
    }

    /** Starts the clients once the server is ready, and says when the last of them was ready too. */
    private long readyAt(List<Done> done) {
        for (Done each : done) {
            if (each.by.player == RunMonitor.SERVER
                    && each.event instanceof SteppedProgram.Said said
                    && said.frame().a() == port
                    && (said.frame().kind() == Frame.Kind.BIND || said.frame().kind() == Frame.Kind.LISTEN)) {
                listensAt = Math.min(listensAt, said.time());
            }
        }
        long serverReadyAt = Math.max(listensAt, program(RunMonitor.SERVER).readyAt());
        if (clientsStartAt == Nanos.NEVER && serverReadyAt != Nanos.NEVER) {
            clientsStartAt = serverReadyAt + VirtualNetwork.LONGEST_LOOKAHEAD;
            for (int player = 0; player < answeredAt.length; player++) {
                program(player)
                        .startAt(clientsStartAt
                                + (long) (STAGGER * chance.split("start").at(player)));
            }
        }
        return IntStream.range(0, answeredAt.length)
                .mapToLong(
                        player -> Math.max(answeredAt[player], program(player).readyAt()))
                .max()
                .orElseThrow();
    }

    private String whyNotReady() {
        String within = " within " + Wording.duration(programs.patienceNanos()) + " of virtual time";
        String tried = router.refused().isEmpty()
                ? ""
                : ". These were tried and refused: " + String.join(", ", router.refused());
        SteppedProgram server = program(RunMonitor.SERVER);
        if (listensAt == Nanos.NEVER) {
            return server.running.describe("did not listen on port " + port + within
                    + ". It has to listen on $PORT, or the scenario has to give its 'port'" + tried);
        }
        SteppedProgram late = all.stream()
                .filter(each ->
                        each.readyAt() == Nanos.NEVER || (each != server && answeredAt[each.player] == Nanos.NEVER))
                .findFirst()
                .orElse(program(0));
        return late.running.describe(
                late == server || answeredAt[late.player] != Nanos.NEVER
                        ? "did not print its 'ready' line" + within
                        : "got no answer from the server" + within + ". It has to connect to $HOST and $PORT" + tried);
    }

    private void begin() {
        network.begin();
        wiretap.began(network.trueTime(0));
        early.forEach(this::take);
        monitor.scheduleFreezes((player, frozen) -> {});
        all.forEach(program -> freezes.add(monitor.freezes(program.player)));
        checksOverAt = network.trueTime(scenario.durationNanos());
    }

    private boolean running(int player) {
        return !ended.contains(player);
    }

    private void finish() {
        monitor.finish(this::running);
        over = true;
    }

    private void take(Done done) {
        int player = done.by.player;
        long time = done.event.time();
        if (done.event instanceof SteppedProgram.Said said) {
            note(Objects.hash(
                    time, player, said.frame().kind().name(), said.frame().payload().length));
            router.take(player, said.frame());
        } else if (done.event instanceof SteppedProgram.Printed printed) {
            if (!network.begun()) {
                keepEarly(done);
                return;
            }
            monitor.printed(player, network.linkTime(time), printed.line());
            for (Sighting sighting : printed.sightings()) {
                note(Objects.hash(time, player, sighting.watch().metric().name(), sighting.sample()));
                monitor.saw(player, network.linkTime(time), sighting);
            }
        } else if (done.event instanceof SteppedProgram.Ended end) {
            ended(done.by, end.hung());
        }
    }

    private void keepEarly(Done line) {
        if (early.size() < RunMonitor.MOST_EARLY_LINES) {
            early.add(line);
        }
    }

    private void note(int hash) {
        fingerprint = fingerprint * 1_000_003 + hash;
    }

    private void ended(SteppedProgram program, boolean hung) {
        String seconds =
                Watchdog.patience().toSeconds() + "s (" + Watchdog.PATIENCE_VARIABLE + " sets how long to wait)";
        String how = !hung
                ? program.running.ending(network.begun() ? "during play" : "before play began")
                : program.running.describe(
                        program.greeted()
                                ? "did not wait for anything in " + seconds
                                        + ". It is in an endless loop, or it spins or waits in a"
                                        + " way that the virtual clock cannot see; if so, use 'clock: real'"
                                : "did not reach the virtual clock in " + seconds
                                        + ". A start script has to end in 'exec', and a"
                                        + " static program needs 'clock: real'");
        if (!network.begun()) {
            throw new CodeFailure(how);
        }
        ended.add(program.player);
        if (hung || network.linkTime() < scenario.durationNanos()) {
            monitor.crashed(program.player, how);
            finish();
        }
    }
}

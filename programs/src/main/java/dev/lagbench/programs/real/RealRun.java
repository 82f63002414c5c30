package dev.lagbench.programs.real;

import dev.lagbench.bridge.TemporaryFolder;
import dev.lagbench.game.CodeFailure;
import dev.lagbench.link.Link;
import dev.lagbench.link.config.Direction;
import dev.lagbench.link.config.Transport;
import dev.lagbench.programs.Programs;
import dev.lagbench.programs.monitor.RunMonitor;
import dev.lagbench.programs.monitor.Sighting;
import dev.lagbench.programs.process.RunningProgram;
import dev.lagbench.programs.process.Variables;
import dev.lagbench.programs.proxy.LinkSource;
import dev.lagbench.programs.proxy.Proxy;
import dev.lagbench.results.Wording;
import dev.lagbench.scenario.Scenario;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** One run on the real clock. The monitor belongs to the proxy's thread while programs play. */
final class RealRun {
    private static final long POLL_MILLIS = 10;

    /** A line from before the clock began. */
    private record Early(int player, long realNanos, String line, List<Sighting> sightings) {}

    private final Programs programs;
    private final Scenario scenario;
    private final int run;
    private final RunMonitor monitor;
    private final ServerPort port;
    private final Map<Integer, RunningProgram> started = new LinkedHashMap<>();
    private final Set<Integer> answered = ConcurrentHashMap.newKeySet();
    private final Set<Integer> frozen = new HashSet<>();

    /** What the proxy's thread leaves to this one, since it would make the proxy late. */
    private final BlockingQueue<Runnable> chores = new LinkedBlockingQueue<>();

    // Guarded by this.
    private final List<Early> early = new ArrayList<>();
    private @Nullable Proxy playing;
    private boolean begun;

    RealRun(Programs programs, Scenario scenario, int run, RunMonitor monitor, ServerPort port) {
        this.programs = programs;
        this.scenario = scenario;
        this.run = run;
        this.monitor = monitor;
        this.port = port;
    }

    void play(Punctuality punctuality, LongConsumer progress) throws IOException, InterruptedException {
        Path scratch = TemporaryFolder.create("run-");
        List<String> warnings;
        try (Proxy proxy = new Proxy(punctuality)) {
            InetSocketAddress server = startServer(scratch);
            startClients(proxy, server, scratch);
            begin(proxy);
            follow(proxy, progress);
            endPlay();
            punctuality.turnedAway(proxy.turnedAway());
        } finally {
            endPlay();
            frozen.forEach(player -> program(player).freeze(false));
            warnings = RunningProgram.stopAll(List.copyOf(started.values()));
            TemporaryFolder.remove(scratch);
        }
        warnings.forEach(monitor::warn);
    }

    private RunningProgram program(int player) {
        return Objects.requireNonNull(started.get(player));
    }

    private void start(int player, int toldPort, Path scratch) throws IOException {
        Path own =
                Files.createDirectory(scratch.resolve(RunMonitor.nameOf(player).replace(' ', '-')));
        ProcessBuilder builder = new Variables(programs, scenario, run, player, toldPort, own)
                .builder(player == RunMonitor.SERVER ? programs.server() : programs.client());
        started.put(
                player,
                new RunningProgram(
                                programs,
                                player,
                                RunningProgram.nameOf(player, builder),
                                builder,
                                (line, seen) -> printed(player, line, seen))
                        .readInRealTime());
    }

    private InetSocketAddress startServer(Path scratch) throws IOException, InterruptedException {
        start(RunMonitor.SERVER, port.number, scratch);
        RunningProgram server = program(RunMonitor.SERVER);
        long deadline = System.nanoTime() + programs.patienceNanos();
        while (true) {
            Optional<InetSocketAddress> address = port.listening();
            if (address.isPresent() && server.saidReady()) {
                return address.get();
            }
            awaitStart(
                    deadline,
                    server,
                    address.isPresent() ? "did not print its 'ready' line" : "did not listen on port " + port.number,
                    address.isPresent() ? "" : " It has to listen on $PORT, or the scenario has to give its 'port'.");
        }
    }

    private void startClients(Proxy proxy, InetSocketAddress server, Path scratch)
            throws IOException, InterruptedException {
        for (int player = 0; player < scenario.players(); player++) {
            start(
                    player,
                    proxy.listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), server, linksOf(player)),
                    scratch);
        }
        for (int player = 0; player < scenario.players(); player++) {
            long deadline = System.nanoTime() + programs.patienceNanos();
            while (!answered.contains(player)) {
                proxy.rethrow();
                awaitStart(
                        deadline,
                        program(player),
                        "got no answer through the link",
                        " It has to connect to $HOST and $PORT, and not to the server's own port, " + port.number
                                + ".");
            }
            while (!program(player).saidReady()) {
                awaitStart(deadline, program(player), "did not print its 'ready' line", "");
            }
        }
        started.values().forEach(RunningProgram::rememberDescendants);
    }

    private LinkSource linksOf(int player) {
        return new LinkSource() {
            @Override
            public Link open(Transport transport) {
                return monitor.player(player).open(transport);
            }

            @Override
            public long delayNanos(Direction direction) {
                return monitor.player(player).network().delayNanos(direction);
            }

            @Override
            public void answered() {
                answered.add(player);
            }
        };
    }

    /** Waits a moment for a program that is not ready yet, unless something has gone wrong. */
    private void awaitStart(long deadline, RunningProgram awaited, String problem, String advice)
            throws InterruptedException {
        for (RunningProgram program : started.values()) {
            program.check();
            if (!program.running()) {
                throw new CodeFailure(program.ending("before play began"));
            }
        }
        if (System.nanoTime() - deadline > 0) {
            throw new CodeFailure(awaited.describe(problem + " within " + Wording.duration(programs.patienceNanos())
                    + "." + advice + " If it is only slow, raise programs.patience"));
        }
        Thread.sleep(POLL_MILLIS);
    }

    private synchronized void begin(Proxy proxy) {
        long zero = System.nanoTime() + RunMonitor.LEAD_IN;
        for (Early line : early) {
            monitor.printed(line.player(), line.realNanos() - zero, line.line());
            line.sightings().forEach(sighting -> monitor.saw(line.player(), line.realNanos() - zero, sighting));
        }
        monitor.scheduleFreezes((player, on) -> chores.add(() -> freeze(player, on)));
        proxy.begin(monitor.clock());
        playing = proxy;
        begun = true;
    }

    private void freeze(int player, boolean on) {
        program(player).freeze(on);
        if (on) {
            frozen.add(player);
        } else {
            frozen.remove(player);
        }
    }

    private synchronized void printed(int player, String line, List<Sighting> sightings) {
        Proxy proxy = playing;
        if (proxy != null) {
            long at = proxy.now();
            monitor.printed(player, at, line);
            if (!sightings.isEmpty()) {
                proxy.execute(() -> sightings.forEach(sighting -> monitor.saw(player, at, sighting)));
            }
        } else if (!begun && early.size() < RunMonitor.MOST_EARLY_LINES) {
            early.add(new Early(player, System.nanoTime(), line, sightings));
        }
    }

    private synchronized void endPlay() {
        playing = null;
    }

    private void follow(Proxy proxy, LongConsumer progress) throws InterruptedException {
        Set<Integer> ended = ConcurrentHashMap.newKeySet();
        IntPredicate running = player -> !ended.contains(player);
        long told = 0;
        for (boolean over = false; !over; ) {
            Runnable chore = chores.poll(5 * POLL_MILLIS, TimeUnit.MILLISECONDS);
            if (chore != null) {
                chore.run();
            }
            long now = proxy.now();
            started.forEach((player, program) -> {
                program.check();
                if (!program.running() && ended.add(player) && now < scenario.durationNanos()) {
                    String ending = program.ending("during play");
                    proxy.execute(() -> monitor.crashed(player, ending));
                }
            });
            long played = Math.max(0, Math.min(now, scenario.durationNanos()));
            progress.accept(played - told);
            told = played;
            over = ask(proxy, () -> monitor.broken() || monitor.over(running));
        }
        ask(proxy, () -> {
            monitor.finish(running);
            return true;
        });
    }

    private static boolean ask(Proxy proxy, BooleanSupplier question) throws InterruptedException {
        BlockingQueue<Boolean> answer = new LinkedBlockingQueue<>();
        proxy.execute(() -> answer.add(question.getAsBoolean()));
        while (true) {
            Boolean given = answer.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
            if (given != null) {
                return given;
            }
            proxy.rethrow();
        }
    }
}

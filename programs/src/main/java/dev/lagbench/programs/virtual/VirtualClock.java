package dev.lagbench.programs.virtual;

import dev.lagbench.bridge.TemporaryFolder;
import dev.lagbench.chance.Chance;
import dev.lagbench.measure.Metric;
import dev.lagbench.programs.ProgramClock;
import dev.lagbench.programs.Programs;
import dev.lagbench.programs.monitor.RunMonitor;
import dev.lagbench.programs.process.RunningProgram;
import dev.lagbench.programs.process.Variables;
import dev.lagbench.scenario.PlayerSettings;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.settings.Nanos;
import dev.lagbench.sim.PlayerEventTimes;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongConsumer;

/** Plays programs in lock step with the bench: faster than real time, and the same every time. */
public final class VirtualClock implements ProgramClock {
    /** Every run can have the same one, since no real port is used. */
    private static final int USUAL_PORT = 27_000;

    /** The start of 2020. Games seed their chance from the date, so each run's is drawn from the year after it. */
    private static final long EARLIEST_DATE = 1_577_836_800L * Nanos.SECOND;

    private final Preload server;
    private final Preload client;
    private final long mostLookahead;
    private final AtomicBoolean checked = new AtomicBoolean();

    public VirtualClock(Preload server, Preload client) {
        this(server, client, VirtualNetwork.LONGEST_LOOKAHEAD);
    }

    /** A shorter lookahead is slower, and changes no result. */
    public VirtualClock(Preload server, Preload client, long mostLookahead) {
        this.server = server;
        this.client = client;
        this.mostLookahead = mostLookahead;
    }

    @Override
    public boolean repeatable() {
        return true;
    }

    /** Plays one run, and writes what crossed its links as a pcap file. */
    public void capture(Programs programs, Scenario scenario, int run, OutputStream pcap) {
        PacketCapture capture = new PacketCapture(pcap);
        play(programs, scenario, run, new RunMonitor(programs, scenario, run), nanos -> {}, capture);
        capture.finish();
    }

    @Override
    public List<Metric> metrics() {
        return List.of();
    }

    @Override
    public RunMonitor play(Programs programs, Scenario scenario, int run, LongConsumer progress) {
        RunMonitor monitor = new RunMonitor(programs, scenario, run);
        long fingerprint = play(programs, scenario, run, monitor, progress, (flow, direction, frame) -> {});
        if (run == 1 && !checked.getAndSet(true) && !monitor.broken()) {
            RunMonitor again = new RunMonitor(programs, scenario, run);
            if (play(programs, scenario, run, again, nanos -> {}, (flow, direction, frame) -> {}) != fingerprint) {
                monitor.notRepeatable();
            }
        }
        return monitor;
    }

    private long play(
            Programs programs,
            Scenario scenario,
            int run,
            RunMonitor monitor,
            LongConsumer progress,
            VirtualNetwork.Wiretap wiretap) {
        List<SteppedProgram> started = new ArrayList<>();
        int port = programs.serverPort().orElse(USUAL_PORT);
        Chance chance = Chance.of(scenario.seed(), run).split("virtual");
        try {
            Path folder = TemporaryFolder.create("");
            try {
                for (int player = RunMonitor.SERVER; player < scenario.players(); player++) {
                    started.add(start(programs, scenario, run, player, port, folder));
                }
                long lookahead = Math.min(mostLookahead, VirtualNetwork.lookahead(scenario));
                return new VirtualRun(programs, scenario, monitor, started, port, chance, wiretap)
                        .play(lookahead, progress);
            } finally {
                RunningProgram.killAll(
                                started.stream().map(program -> program.running).toList())
                        .forEach(monitor::warn);
                for (SteppedProgram program : started) {
                    program.close();
                }
                TemporaryFolder.remove(folder);
            }
        } catch (IOException failed) {
            throw new UncheckedIOException(failed);
        }
    }

    private SteppedProgram start(Programs programs, Scenario scenario, int run, int player, int port, Path folder)
            throws IOException {
        boolean isServer = player == RunMonitor.SERVER;

        Path scratch =
                Files.createDirectory(folder.resolve(RunMonitor.nameOf(player).replace(' ', '-')));
        ProcessBuilder builder = new Variables(programs, scenario, run, player, port, scratch)
                .builder(isServer ? programs.server() : programs.client());
        Chance chance = Chance.of(scenario.seed(), run).split("virtual").split(player + 1);
        long date = EARLIEST_DATE
                + (long) (Chance.of(scenario.seed(), run).split("date").nextDouble() * 365 * Nanos.DAY);
        builder.environment().put("LAGBENCH_SEED", Long.toString(chance.nextLong() >>> 11));
        builder.environment().put("LAGBENCH_EPOCH", Long.toString(date));
        double skew = isServer
                ? 0
                : PlayerEventTimes.groupOf(scenario, player).settings().get(PlayerSettings.CLOCK);
        return new SteppedProgram(programs, player, builder, isServer ? server : client, folder, skew);
    }
}

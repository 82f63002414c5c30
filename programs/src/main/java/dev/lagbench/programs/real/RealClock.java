package dev.lagbench.programs.real;

import dev.lagbench.game.CodeFailure;
import dev.lagbench.measure.Metric;
import dev.lagbench.programs.ProgramClock;
import dev.lagbench.programs.Programs;
import dev.lagbench.programs.monitor.RunMonitor;
import dev.lagbench.programs.proxy.Proxy;
import dev.lagbench.scenario.Scenario;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.LongConsumer;

/** Plays programs in real time, through a proxy on loopback. */
public final class RealClock implements ProgramClock {
    private static final int TRIES = 3;

    @Override
    public boolean repeatable() {
        return false;
    }

    @Override
    public List<Metric> metrics() {
        return List.of(Proxy.LATENESS);
    }

    @Override
    public RunMonitor play(Programs programs, Scenario scenario, int run, LongConsumer progress) {
        String lateness = "";
        for (int tried = 0; tried < TRIES; tried++) {
            RunMonitor monitor = new RunMonitor(programs, scenario, run);
            Punctuality punctuality = new Punctuality(monitor.serverMeter().of(Proxy.LATENESS));
            try (ServerPort port = ServerPort.take(programs.serverPort())) {
                new RealRun(programs, scenario, run, monitor, port)
                        .play(punctuality, tried == 0 ? progress : nanos -> {});
            } catch (IOException failed) {
                throw new UncheckedIOException(failed);
            } catch (InterruptedException interrupted) {
                Thread.currentThread().interrupt();
                throw new IllegalStateException("interrupted while programs were playing", interrupted);
            }
            // A crash is the game's own, however late the proxy was.
            if (monitor.broken() || !punctuality.spoiled()) {
                if (tried > 0) {
                    monitor.warn("a run was played again, because this machine was too busy to keep its time");
                }
                return monitor;
            }
            lateness = punctuality.describe();
        }
        throw new CodeFailure("this machine was too busy to keep time in run " + run + ", " + TRIES + " times over: "
                + lateness + ". Use fewer --threads or players, or a quieter machine.");
    }
}

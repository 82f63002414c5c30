package dev.lagbench.cli.commands;

import dev.lagbench.analysis.expect.Experiment;
import dev.lagbench.analysis.expect.ReportSpec;
import dev.lagbench.cli.console.ExitStatus;
import dev.lagbench.cli.console.Progress;
import dev.lagbench.cli.console.Streams;
import dev.lagbench.exec.Job;
import dev.lagbench.scenario.ProgramModel;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenarios.sweep.Axis;
import dev.lagbench.settings.Nanos;
import java.io.File;
import java.util.List;

/**
 * A short job ends before the JVM's optimising compiler has paid for itself, and a JVM cannot change compilers as it
 * goes. So the launcher starts {@code run} and {@code compare} without that one, and again with it if the JVM exits with
 * {@link #START_AGAIN}. That happens only before any result is written or printed.
 */
final class CompilerChoice {
    /** {@code launch.sh} knows this status. */
    static final int START_AGAIN = 75;

    /** The process id of a launcher that waits for this JVM, which then has only the first compiler. */
    private static final String LAUNCHER = "lagbench.launcher";

    /** For each thread. Near this, a second start and the optimising compiler take as long as going on without. */
    private static final double MOST_STEPS = 1e6;

    /** In {@link ReportSpec#workPerRun}'s ticks. That compiler gains little where another process does the work. */
    private static final double MOST_WORK = 20e6;

    /** More take so long to load that it is not worth finding out whether they are short. */
    private static final int MOST_CASES = 16;

    /** Only playing shows what a step costs, as with a user's Java. This share has to be played in the first second. */
    private static final double LEAST_SHARE = 0.25;

    private static final long LOOK_MILLIS = 100;
    private static final int TERMINATED = 143;

    private final Streams streams;
    private final long launcher = Long.getLong(LAUNCHER, 0);
    private final boolean firstOnly = launcher != 0;
    private boolean playsHere;
    private boolean settled;

    CompilerChoice(Streams streams) {
        this.streams = streams;
    }

    /**
     * Whether to start again before any scenario is read. A pipe can be read only once. A launcher that is not this
     * JVM's parent has been killed, or has a {@code java} through which it cannot be watched.
     */
    boolean changesBeforeLoading(List<String> named, boolean seemsLong) {
        if (!firstOnly) {
            return false;
        }
        if (seemsLong || named.stream().map(File::new).anyMatch(CompilerChoice::isPipe) || !launcherWaits()) {
            return true;
        }
        inBackground(this::endWithLauncher);
        return false;
    }

    private static boolean isPipe(File file) {
        return file.exists() && !file.isFile() && !file.isDirectory();
    }

    static boolean hasManyCases(List<Axis> axes) {
        return axes.stream().mapToDouble(axis -> axis.values().size()).reduce(1, (a, b) -> a * b) > MOST_CASES;
    }

    /** Whether to start again, now that the job is known. */
    boolean changesFor(List<Experiment> experiments, int threads) {
        playsHere = experiments.stream()
                .noneMatch(each -> each.scenario().model() instanceof ProgramModel
                        || each.inChild("game")
                        || each.inChild("netcode"));
        return firstOnly
                && isLong(experiments, Math.min(threads, Runtime.getRuntime().availableProcessors()));
    }

    static boolean isLong(List<Experiment> experiments, int threads) {
        long runs = 0;
        double steps = 0;
        double work = 0;
        for (Experiment each : experiments) {
            Scenario scenario = each.scenario();
            runs += scenario.runs();
            // Each peer steps every player.
            double eachTick = Math.pow(scenario.players(), scenario.model().serverless() ? 2 : 1);
            steps += Job.all(scenario).nanos() / Nanos.SECOND * scenario.rules().tickRate() * eachTick;
            work += ReportSpec.workPerRun(each) * scenario.runs();
        }
        return steps > MOST_STEPS * Math.min(threads, runs) || work > MOST_WORK;
    }

    /** Starts again if this JVM's own work turns out to be slow. Call it as play begins. */
    void watch(Progress progress) {
        if (firstOnly && playsHere) {
            inBackground(() -> {
                pause(1000);
                changeIfSlow(progress);
            });
        }
    }

    private synchronized void changeIfSlow(Progress progress) {
        if (!settled && progress.share() < LEAST_SHARE) {
            progress.aside(() -> ExitStatus.exit(streams, START_AGAIN));
        }
    }

    /** From now on this JVM finishes the job. */
    synchronized void settle() {
        settled = true;
    }

    /** The launcher waits for this JVM, so a signal that is meant for the bench may reach the launcher alone. */
    private void endWithLauncher() {
        while (launcherWaits()) {
            pause(LOOK_MILLIS);
        }
        ExitStatus.exit(streams, TERMINATED);
    }

    private boolean launcherWaits() {
        return ProcessHandle.current()
                .parent()
                .filter(parent -> parent.pid() == launcher)
                .isPresent();
    }

    private static void pause(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException interrupted) {
            throw new IllegalStateException("nothing interrupts this thread", interrupted);
        }
    }

    private static void inBackground(Runnable action) {
        Thread thread = new Thread(action, "lagbench-compiler-choice");
        thread.setDaemon(true);
        thread.start();
    }
}

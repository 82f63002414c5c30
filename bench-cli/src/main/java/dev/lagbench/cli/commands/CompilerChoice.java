package dev.lagbench.cli.commands;

import dev.lagbench.analysis.expect.Experiment;
import dev.lagbench.analysis.expect.ReportSpec;
import dev.lagbench.cli.console.Progress;
import dev.lagbench.exec.Job;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.settings.Nanos;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A short run ends before the JVM's optimising compiler has paid for itself, and Java 17 cannot change compilers as it
 * goes. So the launcher starts {@code bench run} without that one, and again with it if the JVM exits with
 * {@link #START_AGAIN}. That happens only before any result is written or printed.
 */
final class CompilerChoice {
    /** {@code launch.sh} knows this status, and sets the property. */
    static final int START_AGAIN = 75;

    private static final String PROPERTY = "lagbench.firstCompilerOnly";

    private static final int TERMINATED = 143;

    // Near these sizes, a second start and the optimising compiler take as long as going on without.
    private static final double MOST_PLAYER_TICKS = 4e6;

    /** In {@link ReportSpec#workPerRun}'s ticks. That compiler gains little where another process does the work. */
    private static final double MOST_WORK = 20e6;

    /** Only playing shows what a tick of a user's Java costs. It has to play this share in its first second. */
    private static final double LEAST_SHARE = 0.25;

    private static final long LOOK_MILLIS = 100;

    private final boolean firstOnly = Boolean.getBoolean(PROPERTY);
    private boolean settled;

    CompilerChoice() {
        if (firstOnly) {
            inBackground(CompilerChoice::endWithLauncher);
        }
    }

    /** Whether to start again before reading the scenarios: the gate may play on, and a pipe can be read only once. */
    boolean changesBeforeLoading(List<String> named, boolean gated) {
        return firstOnly
                && (gated
                        || named.stream()
                                .map(File::new)
                                .anyMatch(file -> file.exists() && !file.isFile() && !file.isDirectory()));
    }

    boolean changesFor(List<Experiment> experiments, List<ReportSpec> specs) {
        return firstOnly && isLong(experiments, specs);
    }

    static boolean isLong(List<Experiment> experiments, List<ReportSpec> specs) {
        double ticks = 0;
        for (Experiment each : experiments) {
            Scenario scenario = each.scenario();
            ticks += Job.all(scenario).nanos() / Nanos.SECOND * scenario.rules().tickRate() * scenario.players();
        }
        double work = specs.stream()
                .mapToDouble(spec -> spec.workPerRun() * spec.runs())
                .sum();
        return ticks > MOST_PLAYER_TICKS || work > MOST_WORK;
    }

    /** Starts again if a user's Java turns out to be slow. Call it as play begins. */
    void watch(List<Experiment> experiments, Progress progress) {
        if (firstOnly && experiments.stream().anyMatch(CompilerChoice::hasOwnJava)) {
            inBackground(() -> {
                pause(1000);
                changeIfSlow(progress);
            });
        }
    }

    static boolean hasOwnJava(Experiment experiment) {
        return Stream.of("game", "netcode")
                .anyMatch(key -> experiment.settings().get(key) instanceof Map<?, ?> block
                        && (block.containsKey("source") || block.containsKey("class")));
    }

    private synchronized void changeIfSlow(Progress progress) {
        if (!settled && progress.share() < LEAST_SHARE) {
            progress.aside(() -> System.exit(START_AGAIN));
        }
    }

    /** From now on this JVM finishes the job. */
    synchronized void settle() {
        settled = true;
    }

    /** The launcher waits for this JVM, so a signal that is meant for the bench may reach the launcher alone. */
    private static void endWithLauncher() {
        Optional<ProcessHandle> launcher = ProcessHandle.current().parent();
        while (ProcessHandle.current().parent().equals(launcher)) {
            pause(LOOK_MILLIS);
        }
        System.exit(TERMINATED);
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

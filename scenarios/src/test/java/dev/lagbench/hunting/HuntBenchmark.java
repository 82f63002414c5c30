package dev.lagbench.hunting;

import dev.lagbench.analysis.hunt.Budget;
import dev.lagbench.analysis.hunt.Find;
import dev.lagbench.analysis.hunt.Hunt;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;

/** Prints how many trials the hunt and random search take to find each planted bug. See docs/validation.md. */
public final class HuntBenchmark {
    private static final int SEEDS = 9;
    private static final int MOST_TRIALS = 5000;
    private static final int THREADS = 2;

    private HuntBenchmark() {}

    public static void main(String[] args) {
        System.out.println("| bug | hunt: median | worst | random: median | worst | most faults | most CPU time |");
        System.out.println("| --- | --- | --- | --- | --- | --- | --- |");
        for (Bug bug : Bug.planted()) {
            long[] aimed = new long[SEEDS];
            long[] plain = new long[SEEDS];
            long longest = 0;
            int faults = 0;
            for (int i = 0; i < SEEDS; i++) {
                long start = cpuNanos();
                Hunt hunt = bug.hunt(bug, 101 + i, THREADS);
                Find find = Objects.requireNonNull(
                        hunt.run(Budget.ofTrials(MOST_TRIALS), new Hunt.Watcher() {})
                                .find(),
                        bug.name());
                longest = Math.max(longest, cpuNanos() - start);
                faults = Math.max(faults, find.faults().size());
                aimed[i] = find.trial();
                plain[i] =
                        hunt.firstFailure(Budget.ofTrials(MOST_TRIALS), false).orElse((long) MOST_TRIALS);
            }
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %s | %s | %d | %.1fs |%n",
                    bug.name().toLowerCase(Locale.ROOT).replace('_', ' '),
                    spread(aimed),
                    spread(plain),
                    faults,
                    longest / 1e9);
        }
    }

    /** Of all threads, the JIT's too. Unlike wall time, it does not hang on what else the machine is doing. */
    private static long cpuNanos() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
    }

    private static String spread(long[] trials) {
        Arrays.sort(trials);
        return trials[SEEDS / 2] + " | " + trials[SEEDS - 1];
    }
}

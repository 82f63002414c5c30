package dev.lagbench.programs.virtual;

import dev.lagbench.settings.Nanos;
import java.time.Duration;

/** Tells a program that is working from one that will never finish its step. It goes by real time. */
final class StepTimer {
    private static final long ROUND = 100 * Nanos.MILLI;

    /** A program that rests for so many rounds in a row, while it has a child, is waiting for that. */
    private static final int ROUNDS_FOR_A_CHILD = 4;

    private final ProcessHandle process;
    private final long patience;
    private long lastCpu = -1;
    private long lastReal;
    private long spent;
    private int roundsAtRest;

    StepTimer(ProcessHandle process, Duration patience) {
        this.process = process;
        this.patience = patience.toNanos();
    }

    /** A program that computes is charged only its processor time, so that a busy machine stops no honest run. */
    boolean overdue() {
        long now = System.nanoTime();
        if (lastCpu >= 0 && now - lastReal < ROUND) {
            return false;
        }
        long cpu = process.info().totalCpuDuration().orElse(Duration.ZERO).toNanos();
        if (lastCpu >= 0) {
            spent += cpu > lastCpu ? cpu - lastCpu : ROUND;
            roundsAtRest = cpu - lastCpu <= ROUND / 10 ? roundsAtRest + 1 : 0;
        }
        lastCpu = cpu;
        lastReal = now;
        return spent > patience;
    }

    /** Such a wait takes no virtual time, so a game that it freezes would look healthy. */
    boolean waitsForChild() {
        return roundsAtRest >= ROUNDS_FOR_A_CHILD
                && process.children().findAny().isPresent();
    }

    void reset() {
        roundsAtRest = 0;
        lastCpu = -1;
        spent = 0;
    }
}

package dev.lagbench.explain;

import dev.lagbench.game.Allowance;
import dev.lagbench.game.Verdict;
import dev.lagbench.measure.TimeoutCause;
import dev.lagbench.time.Nanos;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** All that became of one press. It holds no {@code Press}, so it goes when the netcode lets go of that. */
final class Attempt {
    /** The server's first verdict, and the setting of the game that would have reversed a refusal. */
    record Ruling(Verdict verdict, long number, long at, Optional<Allowance> allowance) {}

    final String command;
    final long pressedAt;
    final Copies requests = new Copies();
    final Copies acks = new Copies();
    final List<Attempt> wiped = new ArrayList<>(0);

    long predictedAt = Nanos.NEVER;
    long number = -1;
    boolean allowed;

    @Nullable
    Ruling ruling;

    @Nullable
    TimeoutCause ignoredFor;

    long ignoredAt;

    /** The verdict as the client has it; null while it has none, and after a timeout. */
    @Nullable
    Verdict outcome;

    long closedAt = Nanos.NEVER;
    boolean timedOut;
    boolean rolledBack;
    boolean applied;

    Attempt(String command, long pressedAt) {
        this.command = command;
        this.pressedAt = pressedAt;
    }

    /** How many ticks after the client's the server judged it. */
    long ticksLate() {
        return ruling == null || number < 0 ? 0 : Math.max(0, ruling.number() - number);
    }

    /** Whether more is to come, as a late ack is after a timeout. */
    boolean open(long now) {
        if (closedAt == Nanos.NEVER || requests.onItsWay(now) || acks.onItsWay(now)) {
            return true;
        }
        return timedOut && requests.soonest() != null && ignoredFor == null && acks.sent() == 0;
    }
}

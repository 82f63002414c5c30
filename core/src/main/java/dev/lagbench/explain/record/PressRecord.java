package dev.lagbench.explain.record;

import dev.lagbench.game.Allowance;
import dev.lagbench.game.Verdict;
import dev.lagbench.measure.TimeoutCause;
import dev.lagbench.settings.Nanos;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** All that became of one press. It holds no {@code Press}, so it goes when the netcode lets go of that. */
public final class PressRecord {
    /** The server's first verdict, and the setting of the game that would have reversed a refusal. */
    public record Ruling(Verdict verdict, long number, long at, Optional<Allowance> allowance) {}

    public final String command;
    /** The values of its fields, in words. */
    public final String arguments;

    public final long pressedAt;
    public final MessageCopies requests = new MessageCopies();
    public final MessageCopies acks = new MessageCopies();
    public final List<PressRecord> wiped = new ArrayList<>(0);

    public long predictedAt = Nanos.NEVER;
    public long number = -1;
    public boolean allowed;

    @Nullable
    public Ruling ruling;

    @Nullable
    public TimeoutCause ignoredFor;

    public long ignoredAt;

    /** The verdict as the client has it; null while it has none, and after a timeout. */
    @Nullable
    public Verdict outcome;

    public long closedAt = Nanos.NEVER;
    public boolean timedOut;
    public boolean rolledBack;
    public boolean applied;

    PressRecord(String command, String arguments, long pressedAt) {
        this.arguments = arguments;
        this.command = command;
        this.pressedAt = pressedAt;
    }

    /** How many ticks after the client's the server judged it. */
    public long ticksLate() {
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

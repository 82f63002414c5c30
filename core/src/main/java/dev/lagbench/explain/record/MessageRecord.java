package dev.lagbench.explain.record;

import dev.lagbench.link.path.FaultWindow;
import dev.lagbench.link.path.LossReason;
import dev.lagbench.observe.MessagePacket;
import dev.lagbench.results.Wording;
import dev.lagbench.settings.Nanos;
import org.jspecify.annotations.Nullable;

/** One message's way over a pipe. A datagram's is known as it is sent, and that of a stream's message as it ends. */
public final class MessageRecord {
    public final long sentAt;
    final long firstInput;
    final int inputCount;
    public long arrivesAt;

    @Nullable
    public LossReason lost;

    /** The period that lost or held it, or in a stream the segment that it waited for. */
    @Nullable
    FaultWindow met;

    /** Whether it was in a stream while a segment was lost. */
    boolean behindLoss;

    MessageRecord(MessagePacket messagePacket) {
        this.sentAt = messagePacket.sentAt();
        this.arrivesAt = messagePacket.arrivesAt();
        this.firstInput = messagePacket.message().firstInput();
        this.inputCount = messagePacket.message().inputCount();
    }

    public boolean arrives() {
        return arrivesAt != Nanos.NEVER;
    }

    boolean known() {
        return arrives() || lost != null;
    }

    public long trip() {
        return arrivesAt - sentAt;
    }

    public long lastInput() {
        return firstInput + inputCount - 1;
    }

    public boolean carries(long input) {
        return input >= firstInput && input <= lastInput();
    }

    /** What lost it or held it up, or nothing. */
    public String fate() {
        if (lost != null) {
            return "lost " + (met == null ? how(lost) : "in " + spell(met));
        }
        if (!arrives()) {
            return "still on its way when the record ended";
        }
        if (behindLoss) {
            return "in a stream that had to resend what it lost" + (met == null ? "" : " around " + spell(met));
        }
        return met == null ? "" : "held by " + spell(met);
    }

    private static String how(LossReason loss) {
        return switch (loss) {
            case RANDOM -> "to random loss";
            case FRAGMENT -> "because it was larger than the MTU, and random loss took one of its fragments";
            case BURST, CHAIN -> "in a burst";
            case QUEUE -> "to a full queue";
            case LIMIT -> "to netem's limit";
            case CORRUPT -> "to corruption";
            case OUTAGE -> "in an outage";
            case BACKLOG -> "to the full socket of a frozen end";
            case SEND_BUFFER -> "to a full send buffer";
        };
    }

    private static String spell(FaultWindow spell) {
        String kind = switch (spell.kind()) {
            case BURST -> "a burst";
            case STALL -> "a stall";
            case OUTAGE -> "an outage";
        };
        return kind + " from " + Wording.time(spell.start())
                + (spell.end() >= Nanos.NEVER ? " on" : " to " + Wording.time(spell.end()));
    }
}

package dev.lagbench.explain;

import dev.lagbench.link.path.FaultWindow;
import dev.lagbench.link.path.LossReason;
import dev.lagbench.observe.Parcel;
import dev.lagbench.story.Words;
import dev.lagbench.time.Nanos;
import org.jspecify.annotations.Nullable;

/** One message's way over a pipe. A datagram's is known as it is sent, and that of a stream's message as it ends. */
final class Flight {
    final long sentAt;
    final long firstInput;
    final int inputCount;
    long arrivesAt;

    @Nullable
    LossReason lost;

    /** The spell that lost or held it, or in a stream the segment that it waited for. */
    @Nullable
    FaultWindow met;

    /** Whether it was in a stream while a segment was lost. */
    boolean behindLoss;

    Flight(Parcel parcel) {
        this.sentAt = parcel.sentAt();
        this.arrivesAt = parcel.arrivesAt();
        this.firstInput = parcel.message().firstInput();
        this.inputCount = parcel.message().inputCount();
    }

    boolean arrives() {
        return arrivesAt != Nanos.NEVER;
    }

    boolean known() {
        return arrives() || lost != null;
    }

    long trip() {
        return arrivesAt - sentAt;
    }

    long lastInput() {
        return firstInput + inputCount - 1;
    }

    boolean carries(long input) {
        return input >= firstInput && input <= lastInput();
    }

    /** What lost it or held it up, or nothing. */
    String fate() {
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
        return kind + " from " + Words.time(spell.start())
                + (spell.end() >= Nanos.NEVER ? " on" : " to " + Words.time(spell.end()));
    }
}

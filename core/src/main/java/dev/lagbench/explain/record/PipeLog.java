package dev.lagbench.explain.record;

import dev.lagbench.explain.story.Stretch;
import dev.lagbench.link.path.FaultWindow;
import dev.lagbench.link.path.LossReason;
import dev.lagbench.link.pipe.Packet;
import dev.lagbench.link.pipe.Tap;
import dev.lagbench.node.Press;
import dev.lagbench.observe.MessagePacket;
import dev.lagbench.settings.Nanos;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The latest messages of one pipe. */
final class PipeLog implements Tap {
    /** About 17s at 60 a second, which is far longer than a history. */
    private static final int KEPT = 1024;

    private record Meeting(long sentAt, FaultWindow window) {}

    private final Map<Press, PressRecord> pressRecords;
    private final @Nullable PlayerLog sender;
    private final @Nullable PlayerLog receiver;
    private final ArrayDeque<MessageRecord> latest = new ArrayDeque<>();
    private final ArrayDeque<MessageRecord> inStream = new ArrayDeque<>();

    /** The windows that a stream's segments met, oldest first, less each that is no longer than a later one. */
    private final ArrayDeque<Meeting> segmentsMet = new ArrayDeque<>();

    private long segmentLostAt = Long.MIN_VALUE;

    private long segmentTrip;
    private @Nullable MessageRecord lastDelivered;

    /** An end with no log is the server. */
    PipeLog(Map<Press, PressRecord> pressRecords, @Nullable PlayerLog sender, @Nullable PlayerLog receiver) {
        this.pressRecords = pressRecords;
        this.sender = sender;
        this.receiver = receiver;
    }

    @Override
    public void carried(Packet packet, @Nullable LossReason lost, @Nullable FaultWindow met) {
        if (packet instanceof MessagePacket messagePacket) {
            MessageRecord logged = log(messagePacket);
            logged.lost = lost;
            logged.met = met;
        } else if (lost != null) {
            segmentLostAt = packet.sentAt();
            if (sender != null) {
                sender.lostSegment(true, segmentLostAt);
            }
            if (receiver != null) {
                receiver.lostSegment(false, segmentLostAt);
            }
        } else {
            segmentTrip = packet.arrivesAt() - packet.sentAt();
        }
        if (met == null) {
            return;
        }
        while (!segmentsMet.isEmpty() && length(segmentsMet.getLast().window()) <= length(met)) {
            segmentsMet.removeLast();
        }
        segmentsMet.add(new Meeting(packet.sentAt(), met));
        Stretch.Hitch hitch = new Stretch.Hitch(met.kind().name().toLowerCase(Locale.ROOT), met.start(), met.end());
        if (sender != null) {
            sender.metOnLink(hitch);
        }
        if (receiver != null) {
            receiver.metOnLink(hitch);
        }
    }

    private MessageRecord log(MessagePacket messagePacket) {
        MessageRecord logged = new MessageRecord(messagePacket);
        latest.add(logged);
        if (latest.size() > KEPT) {
            latest.remove();
        }
        for (Press press : messagePacket.message().requests()) {
            Objects.requireNonNull(pressRecords.get(press)).requests.add(logged);
        }
        for (Press press : messagePacket.message().verdicts()) {
            Objects.requireNonNull(pressRecords.get(press)).acks.add(logged);
        }
        if (sender != null) {
            sender.sent(logged);
        }
        if (receiver != null) {
            receiver.addressed(logged);
        }
        return logged;
    }

    @Override
    public void overflowed(Packet packet) {
        MessageRecord logged = arrivedOf(packet.sentAt());
        if (logged != null) {
            logged.arrivesAt = Nanos.NEVER;
            logged.lost = LossReason.BACKLOG;
            logged.met = null;
        }
    }

    @Override
    public void written(Packet message) {
        inStream.add(log((MessagePacket) message));
    }

    @Override
    public void delivered(Packet message) {
        // What an end sent as it was made was not heard.
        if (inStream.isEmpty() || inStream.element().sentAt != message.sentAt()) {
            return;
        }
        MessageRecord logged = inStream.remove();
        logged.arrivesAt = message.arrivesAt();
        logged.behindLoss = segmentLostAt >= logged.sentAt;
        while (!segmentsMet.isEmpty() && segmentsMet.element().sentAt() < logged.sentAt) {
            segmentsMet.remove();
        }
        logged.met = longestThatHeld(logged);
        queueBehindLast(logged);
    }

    /** A short burst that takes a late retransmission is not to be blamed for the outage that made it late. */
    private @Nullable FaultWindow longestThatHeld(MessageRecord logged) {
        for (Meeting meeting : segmentsMet) {
            FaultWindow met = meeting.window();
            if (logged.behindLoss || (met.kind() == FaultWindow.Kind.STALL && met.end() <= logged.arrivesAt)) {
                return met;
            }
        }
        return null;
    }

    private static long length(@Nullable FaultWindow window) {
        return window == null ? -1 : window.end() - window.start();
    }

    private void queueBehindLast(MessageRecord logged) {
        MessageRecord ahead = lastDelivered;
        // A stream keeps its order, so what is written after the trouble waits for what the trouble held.
        boolean waited = ahead != null && ahead.behindLoss && ahead.arrivesAt > logged.sentAt + segmentTrip;
        if (ahead != null && waited && (logged.met == null || length(ahead.met) > length(logged.met))) {
            logged.behindLoss = true;
            logged.met = ahead.met;
        }
        lastDelivered = logged;
    }

    /** The last message that was sent at this time and not lost, if it is still known. */
    @Nullable
    MessageRecord arrivedOf(long sentAt) {
        for (Iterator<MessageRecord> back = latest.descendingIterator(); back.hasNext(); ) {
            MessageRecord logged = back.next();
            if (logged.sentAt <= sentAt && logged.lost == null) {
                return logged.sentAt == sentAt ? logged : null;
            }
        }
        return null;
    }

    /** The last message that was sent at this time, whatever became of it. */
    @Nullable
    MessageRecord sentAt(long time) {
        return latest.stream()
                .filter(logged -> logged.sentAt == time)
                .reduce((earlier, later) -> later)
                .orElse(null);
    }

    /** The messages with this input or a later one, oldest first; none if the first of them is no longer known. */
    List<MessageRecord> since(long input) {
        List<MessageRecord> found = new ArrayList<>();
        boolean whole = latest.size() < KEPT;
        for (Iterator<MessageRecord> back = latest.descendingIterator(); back.hasNext(); ) {
            MessageRecord logged = back.next();
            if (logged.inputCount > 0 && logged.lastInput() < input) {
                whole = true;
                break;
            }
            if (logged.inputCount > 0) {
                found.add(logged);
            }
        }
        Collections.reverse(found);
        return whole ? found : List.of();
    }
}

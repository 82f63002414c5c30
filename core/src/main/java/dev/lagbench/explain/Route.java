package dev.lagbench.explain;

import dev.lagbench.link.path.FaultWindow;
import dev.lagbench.link.path.LossReason;
import dev.lagbench.link.pipe.Packet;
import dev.lagbench.link.pipe.Tap;
import dev.lagbench.node.Press;
import dev.lagbench.observe.Parcel;
import dev.lagbench.story.Stretch;
import dev.lagbench.time.Nanos;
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
final class Route implements Tap {
    /** About 17s at 60 a second, which is far longer than a history. */
    private static final int KEPT = 1024;

    private final Map<Press, Attempt> attempts;
    private final @Nullable Diary sender;
    private final @Nullable Diary receiver;
    private final ArrayDeque<Flight> latest = new ArrayDeque<>();
    private final ArrayDeque<Flight> inStream = new ArrayDeque<>();

    // The latest trouble that a stream's segments met.
    private long segmentLostAt = Long.MIN_VALUE;
    private long segmentMetAt = Long.MIN_VALUE;
    private @Nullable FaultWindow segmentMet;

    /** An end with no diary is the server. */
    Route(Map<Press, Attempt> attempts, @Nullable Diary sender, @Nullable Diary receiver) {
        this.attempts = attempts;
        this.sender = sender;
        this.receiver = receiver;
    }

    @Override
    public void carried(Packet packet, @Nullable LossReason lost, @Nullable FaultWindow met) {
        if (packet instanceof Parcel parcel) {
            Flight flight = log(parcel);
            flight.lost = lost;
            flight.met = met;
        } else if (lost != null) {
            segmentLostAt = packet.sentAt();
        }
        if (met == null) {
            return;
        }
        segmentMet = met;
        segmentMetAt = packet.sentAt();
        Stretch.Hitch hitch = new Stretch.Hitch(met.kind().name().toLowerCase(Locale.ROOT), met.start(), met.end());
        if (sender != null) {
            sender.metOnLink(hitch);
        }
        if (receiver != null) {
            receiver.metOnLink(hitch);
        }
    }

    private Flight log(Parcel parcel) {
        Flight flight = new Flight(parcel);
        latest.add(flight);
        if (latest.size() > KEPT) {
            latest.remove();
        }
        for (Press press : parcel.message().requests()) {
            Objects.requireNonNull(attempts.get(press)).requests.add(flight);
        }
        for (Press press : parcel.message().verdicts()) {
            Objects.requireNonNull(attempts.get(press)).acks.add(flight);
        }
        if (sender != null) {
            sender.sent(flight);
        }
        if (receiver != null) {
            receiver.addressed(flight);
        }
        return flight;
    }

    @Override
    public void overflowed(Packet packet) {
        Flight flight = arrivedOf(packet.sentAt());
        if (flight != null) {
            flight.arrivesAt = Nanos.NEVER;
            flight.lost = LossReason.BACKLOG;
            flight.met = null;
        }
    }

    @Override
    public void written(Packet message) {
        inStream.add(log((Parcel) message));
    }

    @Override
    public void delivered(Packet message) {
        // What an end sent as it was made was not heard.
        if (inStream.isEmpty() || inStream.element().sentAt != message.sentAt()) {
            return;
        }
        Flight flight = inStream.remove();
        flight.arrivesAt = message.arrivesAt();
        flight.behindLoss = segmentLostAt >= flight.sentAt;
        FaultWindow met = segmentMet;
        boolean stalled = met != null && met.kind() == FaultWindow.Kind.STALL && met.end() <= flight.arrivesAt;
        flight.met = segmentMetAt >= flight.sentAt && (stalled || flight.behindLoss) ? met : null;
    }

    /** The last message that was sent at this time and not lost, if it is still known. */
    @Nullable
    Flight arrivedOf(long sentAt) {
        for (Iterator<Flight> back = latest.descendingIterator(); back.hasNext(); ) {
            Flight flight = back.next();
            if (flight.sentAt <= sentAt && flight.lost == null) {
                return flight.sentAt == sentAt ? flight : null;
            }
        }
        return null;
    }

    /** The messages with this input or a later one, oldest first; none if the first of them is no longer known. */
    List<Flight> since(long input) {
        List<Flight> found = new ArrayList<>();
        boolean whole = latest.size() < KEPT;
        for (Iterator<Flight> back = latest.descendingIterator(); back.hasNext(); ) {
            Flight flight = back.next();
            if (flight.inputCount > 0 && flight.lastInput() < input) {
                whole = true;
                break;
            }
            if (flight.inputCount > 0) {
                found.add(flight);
            }
        }
        Collections.reverse(found);
        return whole ? found : List.of();
    }
}

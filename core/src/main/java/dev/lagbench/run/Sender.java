package dev.lagbench.run;

import dev.lagbench.link.pipe.Pipe;
import dev.lagbench.node.Message;
import dev.lagbench.observe.Parcel;
import org.jspecify.annotations.Nullable;

/** Sends messages down one channel. It uses a circle of parcels again in turn, which is cheaper than making new ones. */
final class Sender {
    private static final int MOST_KEPT = 64;

    private final Pipe channel;
    private @Nullable Parcel newest;
    private int kept = 1;

    Sender(Pipe channel) {
        this.channel = channel;
    }

    void send(Message message, long now) {
        Parcel parcel = newest == null ? null : newest.next;
        if (parcel == null || parcel.onItsWay()) {
            parcel = another(message);
        } else {
            parcel.refill(message);
        }
        newest = parcel;
        channel.send(parcel, now);
    }

    /** Adds a parcel to the circle. Once that is full, it takes the place of the oldest. */
    private Parcel another(Message message) {
        Parcel parcel = new Parcel(message);
        if (newest != null) {
            parcel.next = kept < MOST_KEPT ? newest.next : newest.next.next;
            kept = Math.min(MOST_KEPT, kept + 1);
            newest.next = parcel;
        }
        return parcel;
    }
}

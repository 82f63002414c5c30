package dev.lagbench.run;

import dev.lagbench.link.Pipe;
import dev.lagbench.node.Message;
import dev.lagbench.observe.Parcel;
import org.jspecify.annotations.Nullable;

/** Sends messages down one channel. It uses its parcels again in turn, which is cheaper than making new ones. */
final class Sender {
    private static final int MOST_KEPT = 64;

    private final Pipe channel;
    private @Nullable Parcel[] parcels = new Parcel[2];
    private int turn;

    Sender(Pipe channel) {
        this.channel = channel;
    }

    void send(Message message, long now) {
        int slot = turn++ & (parcels.length - 1);
        Parcel parcel = parcels[slot];
        if (parcel == null || parcel.onItsWay()) {
            parcel = new Parcel(message);
            keep(slot, parcel);
        } else {
            parcel.refill(message);
        }
        channel.send(parcel, now);
    }

    private void keep(int slot, Parcel parcel) {
        if (parcels[slot] != null && parcels.length < MOST_KEPT) {
            parcels = new Parcel[parcels.length * 2];
        }
        parcels[slot] = parcel;
    }
}

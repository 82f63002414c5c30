package dev.lagbench.node;

import dev.lagbench.game.State;
import org.jspecify.annotations.Nullable;

/** What a peer reports. Frames are numbered alike on all peers, from 0. */
public interface PeerReport extends PlayerReport {
    /** Read the local input for a frame. Frames rise. */
    void madeInput(long frame);

    /** Ran this frame for the first time. */
    void ranFrame(long frame);

    /** Ran no frame on this tick, to wait for another peer. */
    void stalled();

    /** The message being handled brings another player's input for a frame that has already been run. */
    void lateInput(int from, long frame);

    /** That input is not what was predicted, so a rewind will follow. */
    void mispredicted(int from, long frame, boolean carriesEvent);

    /** Ran these many frames again. The states are the present before and after, of the player who moved most. */
    void rewound(int frames, @Nullable State shown, @Nullable State corrected);

    /** Has every player's input up to this frame, and this is the checksum of the world after it. */
    void confirmedFrame(long frame, long checksum);
}

package dev.lagbench.netcode.parts;

/** Lets a client time its round trip: the server hands back the newest stamp, moved on by how long it held it. */
public final class Echo {
    /** The echo before any stamp has come. */
    public static final long NONE = Long.MIN_VALUE;

    private long stamp = NONE;
    private long heardAt;
    private boolean owed;

    public void heard(long clientStamp, long now) {
        if (clientStamp > stamp) {
            stamp = clientStamp;
            heardAt = now;
            owed = true;
        }
    }

    /** Each stamp is handed back once, so that an outage does not repeat one sample. */
    public long take(long now) {
        boolean wasOwed = owed;
        owed = false;
        return wasOwed ? stamp + (now - heardAt) : NONE;
    }
}

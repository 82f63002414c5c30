package dev.lagbench.netcode.parts;

/**
 * Lets a client time its round trip: the server hands back a stamp, moved on by how long it held it. Only a few packets
 * are stamped, since the newest to have arrived at any moment is more often a fast one than a slow one.
 */
public final class TimestampEcho {
    /** No stamp, or no echo. */
    public static final long NONE = Long.MIN_VALUE;

    private long stamp = NONE;
    private long heardAt;
    private boolean owed;

    /** The ticks on which a client stamps its packet: far enough apart for each stamp to be handed back. */
    public static Cadence stamping(ReconciliationSettings settings) {
        return new Cadence(
                Math.min(settings.snapshotRate(), Math.min(20, settings.tickRate())) / 2, settings.tickRate());
    }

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

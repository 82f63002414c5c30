package dev.lagbench.explain.record;

import dev.lagbench.settings.Nanos;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The messages that carried one thing, which a model may resend without end. Only those that matter are kept. */
public final class MessageCopies {
    private static final int FIRST_KEPT = 3;
    /** One that had arrived can still be dropped unread, and then a later one counts. */
    private static final int LATEST_KEPT = 64;

    /** A message, and its place among the copies, from 1. */
    public record Copy(MessageRecord flight, int place) {}

    private final List<Copy> first = new ArrayList<>(1);
    private final ArrayDeque<Copy> latest = new ArrayDeque<>(1);
    private @Nullable Copy soonestOfEarlier;
    private int sent;

    void add(MessageRecord flight) {
        Copy copy = new Copy(flight, ++sent);
        if (first.size() < FIRST_KEPT) {
            first.add(copy);
        }
        latest.add(copy);
        if (latest.size() > LATEST_KEPT) {
            soonestOfEarlier = sooner(soonestOfEarlier, latest.remove());
        }
    }

    public int sent() {
        return sent;
    }

    public List<Copy> first() {
        return first;
    }

    /** The one that got there first, or that is still on its way; null if all were lost. */
    @Nullable
    public Copy soonest() {
        Copy soonest = sooner(null, soonestOfEarlier);
        for (Copy copy : latest) {
            soonest = sooner(soonest, copy);
        }
        return soonest;
    }

    /** When the first of them arrived, or {@link Nanos#NEVER}. */
    public long arrival() {
        Copy soonest = soonest();
        return soonest == null ? Nanos.NEVER : soonest.flight().arrivesAt;
    }

    boolean onItsWay(long now) {
        return soonest() != null && arrival() > now;
    }

    private static @Nullable Copy sooner(@Nullable Copy one, @Nullable Copy other) {
        if (other == null || other.flight().lost != null) {
            return one;
        }
        return one == null || one.flight().lost != null || other.flight().arrivesAt < one.flight().arrivesAt
                ? other
                : one;
    }
}

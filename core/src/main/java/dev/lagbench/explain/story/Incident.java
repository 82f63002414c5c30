package dev.lagbench.explain.story;

import dev.lagbench.measure.Meaning;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One thing that went wrong, and why it happened. Any text may hold users' names.
 *
 * @param cause the part that it counts under, such as {@code ack_lost}; for the rollback of a command, the reason for
 *     the refusal or {@code timeout}
 * @param title a few words, alike for incidents that repeat one another
 * @param metres how far it moved the player, or 0
 * @param facts by time
 * @param differences the fields that were out of tolerance
 * @param messages those concerned, by when they were sent
 */
public record Incident(
        Kind kind,
        String cause,
        int player,
        long at,
        String title,
        double metres,
        List<Fact> facts,
        List<Difference> differences,
        @Nullable Remedy remedy,
        List<Exchange> messages) {
    /** Whether each count of this is told as a {@link Kind#FAULT}. */
    public static boolean isOtherFault(Metric.Counter counter) {
        return (counter.meaning().own() && counter.meaning().role() == Meaning.Role.FAULT)
                || List.of(Metrics.DESYNCS, Metrics.DISCONNECTS, Metrics.APPLIED_TWICE)
                        .contains(counter)
                || counter.name().startsWith(Metrics.PROTOCOL_ERRORS.name() + ".");
    }

    public Incident withoutRemedy() {
        return new Incident(kind, cause, player, at, title, metres, facts, differences, null, messages);
    }

    /** Which counter it adds to. */
    public enum Kind {
        TIMEOUT,
        ROLLBACK,
        CORRECTION,
        /** A shot that was denied, or that hit behind cover. */
        SHOT,
        /** A run of frames with no snapshot ahead. */
        STARVATION,
        /** A stretch in which the player could not play. */
        DOWNTIME,
        /** Any other fault that happens at a moment. Its cause is its counter's name. */
        FAULT;

        /** The name that users type and read. */
        public String key() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** One link of the chain. The text does not repeat the time. */
    public record Fact(long at, String text) {}

    /** A field of the state, with values as users read them. */
    public record Difference(String field, String predicted, String actual, String apart, String tolerance) {}

    /**
     * One setting that would have avoided it.
     *
     * @param key and {@code value} are as {@code --set} takes them
     * @param text the same as a sentence, with the present value
     */
    public record Remedy(String key, String value, String text) {}

    /**
     * A message between the player and the server, or another peer.
     *
     * @param up whether this player sent it
     * @param arrivedAt null if it never did
     * @param fate what lost it or held it up, such as "lost in a burst from 12.430s to 12.610s"; otherwise empty
     */
    public record Exchange(
            boolean up, String label, long sentAt, @Nullable Long arrivedAt, String fate) {}
}

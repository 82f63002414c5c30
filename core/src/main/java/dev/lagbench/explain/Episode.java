package dev.lagbench.explain;

import dev.lagbench.measure.Cause;
import dev.lagbench.observe.Divergence;
import dev.lagbench.story.Incident;
import dev.lagbench.time.Nanos;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What happened to one player at one moment for one reason. A timeout, its rollback and its correction are one. */
final class Episode {
    /** An end can report what it met up to a tick ago, and the slowest tick is a second. */
    private static final long LATEST_REPORT = 2 * Nanos.SECOND;

    /** One that the report counts. */
    record Counted(Incident.Kind kind, String cause) {}

    /**
     * A correction or a rewind.
     *
     * @param number the input or tick that was compared, or the first frame that was wrong
     * @param replayed negative under a model that runs nothing again
     * @param compared whether it came of comparing a snapshot
     */
    record Overruling(
            Cause cause, long number, double metres, int replayed, boolean snapped, boolean compared, List<Gap> gaps) {}

    final Setup setup;
    /** From 0. */
    final int player;

    final double skew;
    final long at;
    final List<Counted> counts = new ArrayList<>(3);
    /** What the machines and the timeline did around it. */
    final List<Incident.Fact> background = new ArrayList<>(0);

    /** For downtime and other faults, whose facts are all in the background. */
    @Nullable
    String title;

    @Nullable
    Attempt attempt;

    @Nullable
    Overruling overruling;

    @Nullable
    Divergence culprit;

    List<Divergence> shown = List.of();
    /** The presses among those shown. */
    List<Attempt> commands = List.of();
    /** The messages with the first input concerned or a later one. */
    List<Flight> inputs = List.of();
    /** The message that brought the news. */
    @Nullable
    Flight news;

    /** The peer whose input was mispredicted, from 0, or negative. */
    int peer = -1;

    /** How many frames that peer was behind this one, and by what share its clock is slower. */
    long peerBehind;

    double peerSlowerBy;
    /** When the server changed the player, or {@code Long.MIN_VALUE}. */
    long changedAt = Long.MIN_VALUE;
    /** When the client last waited for want of history, or {@code Long.MIN_VALUE}. */
    long starvedAt = Long.MIN_VALUE;

    Episode(Setup setup, int player, double skew, long at) {
        this.skew = skew;
        this.setup = setup;
        this.player = player;
        this.at = at;
    }

    void count(Incident.Kind kind, String cause) {
        counts.add(new Counted(kind, cause));
    }

    double metres() {
        return overruling == null ? 0 : overruling.metres();
    }

    /** How much a player would mind it. */
    double weight() {
        return counts.size() + (Double.isFinite(metres()) ? metres() : 0);
    }

    Copies copiesOf(long input) {
        Copies copies = new Copies();
        for (Flight flight : inputs) {
            if (flight.carries(input)) {
                copies.add(flight);
            }
        }
        return copies;
    }

    /** When its chain begins, as far as is known. */
    long began() {
        long began = Math.min(attempt == null ? at : attempt.pressedAt, news == null ? at : news.sentAt);
        began = inputs.isEmpty() ? began : Math.min(began, inputs.get(0).sentAt);
        began = culprit == null || culprit.time() == Long.MIN_VALUE ? began : Math.min(began, culprit.time());
        return changedAt == Long.MIN_VALUE ? began : Math.min(began, changedAt);
    }

    /** Whether nothing more can be learned about it. */
    boolean over(long now) {
        return now > at + LATEST_REPORT
                && (attempt == null || !attempt.open(now))
                && (inputs.isEmpty() || inputs.get(inputs.size() - 1).known());
    }
}

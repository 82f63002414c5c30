package dev.lagbench.explain.record;

import dev.lagbench.explain.story.Incident;
import dev.lagbench.explain.story.Stretch;
import dev.lagbench.measure.Cause;
import dev.lagbench.observe.Divergence;
import dev.lagbench.observe.ShotFinding;
import dev.lagbench.observe.ShotSide;
import dev.lagbench.observe.Starvation;
import dev.lagbench.settings.Nanos;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What happened to one player at one moment for one reason. A timeout, its rollback and its correction are one. */
public final class Evidence {
    /** An end can report what it met up to a tick ago, and the slowest tick is a second. */
    private static final long LATEST_REPORT = 2 * Nanos.SECOND;

    /** One that the report counts. */
    public record Counted(Incident.Kind kind, String cause) {}

    /**
     * A correction or a rewind.
     *
     * @param number the input or tick that was compared, or the first frame that was wrong
     * @param replayed negative under a model that runs nothing again
     * @param compared whether it came of comparing a snapshot
     */
    public record Overruling(
            Cause cause,
            long number,
            double metres,
            int replayed,
            boolean snapped,
            boolean compared,
            List<FieldMismatch> gaps) {}

    public final RecordingContext setup;
    /** From 0. */
    public final int player;

    public final double skew;
    public final long at;
    public final List<Counted> counts = new ArrayList<>(3);
    /** What the machines and the timeline did around it. */
    public final List<Incident.Fact> background = new ArrayList<>(0);

    /** For downtime and other faults, whose facts are all in the background. */
    @Nullable
    public String title;

    @Nullable
    public PressRecord pressRecord;

    @Nullable
    public Overruling overruling;

    Stretch.@Nullable Jump jump;

    @Nullable
    public ShotFinding shot;

    @Nullable
    public Starvation starvation;

    @Nullable
    public Divergence culprit;

    public List<Divergence> shown = List.of();
    /** The presses among those shown. */
    public List<PressRecord> commands = List.of();
    /** The messages with the first input concerned or a later one. */
    public List<MessageRecord> inputs = List.of();
    /** The message that brought the news. */
    @Nullable
    public MessageRecord news;

    /** The peer whose input was mispredicted, from 0, or negative. */
    public int peer = -1;

    /** How many frames that peer was behind this one, and by what share its clock is slower. */
    public long peerBehind;

    public double peerSlowerBy;
    /** The entities that the player controls after a handover, and did before it, in words. */
    public String controls = "";

    /** When the server changed the player, or {@code Long.MIN_VALUE}. */
    public long changedAt = Long.MIN_VALUE;
    /** When the client last waited for want of history, or {@code Long.MIN_VALUE}. */
    public long starvedAt = Long.MIN_VALUE;

    Evidence(RecordingContext setup, int player, double skew, long at) {
        this.skew = skew;
        this.setup = setup;
        this.player = player;
        this.at = at;
    }

    void count(Incident.Kind kind, String cause) {
        counts.add(new Counted(kind, cause));
    }

    List<Stretch.Mark> marks() {
        Stretch.Shot places = shot == null ? null : placesOf(shot);
        return counts.stream()
                .map(count -> new Stretch.Mark(count.kind(), at, jump, places))
                .toList();
    }

    private static Stretch.Shot placesOf(ShotFinding shot) {
        ShotSide server = shot.server();
        return new Stretch.Shot(
                PositionSampler.place(shot.screen().shooter()),
                PositionSampler.placeIfAny(shot.screen().target()),
                PositionSampler.placeIfAny(server == null ? null : server.target()),
                PositionSampler.placeIfAny(shot.ownScreen()));
    }

    public double metres() {
        if (starvation != null) {
            return starvation.jump();
        }
        return overruling == null ? 0 : overruling.metres();
    }

    /** How much a player would mind it. */
    public double weight() {
        return counts.size() + (Double.isFinite(metres()) ? metres() : 0);
    }

    public MessageCopies copiesOf(long input) {
        MessageCopies copies = new MessageCopies();
        for (MessageRecord flight : inputs) {
            if (flight.carries(input)) {
                copies.add(flight);
            }
        }
        return copies;
    }

    /** When its chain begins, as far as is known. */
    public long began() {
        long began = Math.min(pressRecord == null ? at : pressRecord.pressedAt, news == null ? at : news.sentAt);
        began = inputs.isEmpty() ? began : Math.min(began, inputs.get(0).sentAt);
        began = culprit == null || culprit.time() == Long.MIN_VALUE ? began : Math.min(began, culprit.time());
        return changedAt == Long.MIN_VALUE ? began : Math.min(began, changedAt);
    }

    /** Whether nothing more can be learned about it. */
    public boolean over(long now) {
        return now > at + LATEST_REPORT
                && (pressRecord == null || !pressRecord.open(now))
                && (inputs.isEmpty() || inputs.get(inputs.size() - 1).known());
    }
}

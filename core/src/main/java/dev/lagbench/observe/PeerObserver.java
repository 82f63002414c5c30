package dev.lagbench.observe;

import dev.lagbench.game.Command;
import dev.lagbench.game.Field;
import dev.lagbench.game.State;
import dev.lagbench.link.path.LossReason;
import dev.lagbench.link.pipe.Packet;
import dev.lagbench.link.pipe.Pipe;
import dev.lagbench.measure.Cause;
import dev.lagbench.measure.Metrics;
import dev.lagbench.node.PeerReport;
import dev.lagbench.node.Press;
import dev.lagbench.results.Count;
import dev.lagbench.results.Meter;
import dev.lagbench.results.Samples;
import dev.lagbench.results.Wording;
import dev.lagbench.settings.Nanos;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Watches one peer for one run. */
public final class PeerObserver extends PlayerObserver implements PeerReport {
    private static final int INPUTS_KEPT = 1024;

    /** Peers tick at nearly the same instants, so one frame between them can be a matter of order. */
    private static final int NOTICEABLY_BEHIND = 2;

    private record LostPacket(long sentAt, LossReason why) {}

    private final int player;
    private final List<PeerObserver> peers;
    private final Checksums checksums;
    private final Map<Integer, Pipe> outgoing;
    private final Count inputs;
    private final Count inputsMade;
    private final Count frames;
    private final Samples inputDelay;
    private final long[] madeAt = new long[INPUTS_KEPT];
    private long newestMade = -1;
    private long lastInPlay = -1;
    private long newestLate = -1;
    private long confirmed = -1;
    private long newestRun = -1;
    private long confirmedAt;

    /** The first packet of this peer's to be lost since a little before it last confirmed a frame. */
    private @Nullable LostPacket lossBeforeStop;
    // The earliest misprediction since the last rewind.
    private long wrongFrame = Long.MAX_VALUE;
    private Cause cause = Cause.INPUT_LATE;
    private int wrongFrom;
    private long wrongBehind;
    private boolean wrongInPlay;

    private PeerObserver(
            RunContext context,
            PlayerCounters counters,
            HostTime hostTime,
            List<PeerObserver> peers,
            Checksums checksums,
            Map<Integer, Pipe> outgoing) {
        super(context, counters, hostTime, new CommandTrace(context, counters));
        this.player = peers.size();
        this.peers = peers;
        this.checksums = checksums;
        this.outgoing = outgoing;
        this.inputs = counters.of(Metrics.INPUTS);
        this.inputsMade = counters.of(Metrics.INPUTS_MADE);
        this.frames = counters.of(Metrics.FRAMES);
        this.inputDelay = counters.of(Metrics.INPUT_DELAY);
        Arrays.fill(madeAt, -1);
    }

    /** Adds the next player's observer to those of a run. {@code outgoing} has their pipe to each other player. */
    public static void join(
            List<PeerObserver> peers, RunContext context, Meter meter, HostTime hostTime, Map<Integer, Pipe> outgoing) {
        Checksums checksums = peers.isEmpty() ? new Checksums() : peers.get(0).checksums;
        peers.add(new PeerObserver(
                context, new PlayerCounters(context, meter, peers.size()), hostTime, peers, checksums, outgoing));
    }

    /** Has a recorder listen from now on. */
    public void tell(IncidentListener listener) {
        counters.listener = listener;
    }

    public Press press(Command command, int target, long time) {
        return commands.press(command, target, time);
    }

    public Downtime downtime() {
        return downtime;
    }

    public void ticked() {
        counters.listener.reachedFrame(newestRun);
    }

    public void sends(int to) {
        downtime.outgoing.sent(context.clock().now());
        peers.get(to).downtime.incoming.sent(context.clock().now());
    }

    /** The link lost a packet of this peer's. */
    public void lost(Packet packet, LossReason why) {
        if (lossBeforeStop == null || lossBeforeStop.sentAt() < confirmedAt - Nanos.SECOND) {
            lossBeforeStop = new LostPacket(packet.sentAt(), why);
        }
    }

    public void receives(int from) {
        downtime.incoming.arrived(hostTime.sentAt(), hostTime.arrivedAt());
        peers.get(from).downtime.outgoing.arrived(hostTime.sentAt(), hostTime.arrivedAt());
    }

    private long madeAt(long frame) {
        return frame <= newestMade ? madeAt[(int) frame & (INPUTS_KEPT - 1)] : -1;
    }

    @Override
    public void madeInput(long frame) {
        madeAt[(int) frame & (INPUTS_KEPT - 1)] = hostTime.time();
        newestMade = frame;
        downtime.madeInput(hostTime.time());
        if (context.playing(hostTime.time())) {
            inputs.increment();
            inputsMade.increment();
            lastInPlay = frame;
        }
    }

    /** Between peers a rollback is a rewind, so a refused press must not count as one too. */
    @Override
    public void predicted(Press press, long number, boolean allowed, boolean shown) {
        super.predicted(press, number, allowed, false);
    }

    @Override
    public void ranFrame(long frame) {
        newestRun = frame;
        if (context.playing(hostTime.time())) {
            frames.increment();
        }
        if (context.playing(madeAt(frame))) {
            inputDelay.addNanos(hostTime.time() - madeAt(frame));
        }
    }

    @Override
    public void stalled() {
        tally(Metrics.FRAMES);
        tally(Metrics.FRAMES_STALLED);
        downtime.waited(hostTime.time());
    }

    /** An input counts once, for its sender, however many peers it was late for. */
    @Override
    public void lateInput(int from, long frame) {
        PeerObserver sender = peers.get(from);
        if (frame > sender.newestLate && context.playing(sender.madeAt(frame))) {
            sender.newestLate = frame;
            sender.counters.of(Metrics.INPUTS_LATE).increment();
        }
    }

    @Override
    public void mispredicted(int from, long frame, boolean carriesEvent) {
        if (frame < wrongFrame) {
            PeerObserver sender = peers.get(from);
            wrongFrame = frame;
            wrongFrom = from;
            wrongInPlay = context.playing(sender.madeAt(frame));
            wrongBehind = newestRun - sender.newestRun;
            Cause late = wrongBehind >= NOTICEABLY_BEHIND ? Cause.PEER_BEHIND : Cause.INPUT_LATE;
            cause = carriesEvent ? Cause.SERVER_EVENT : sender.firstCopyLost(frame, this) ? Cause.INPUT_LOST : late;
        }
    }

    /** Whether an input has come in a later packet than its first, and the first is not merely behind it. */
    private boolean firstCopyLost(long frame, PeerObserver receiver) {
        long firstSentAt = madeAt(frame);
        return receiver.hostTime.sentAt() > firstSentAt
                && !Objects.requireNonNull(outgoing.get(receiver.player))
                        .holds(packet -> packet.sentAt() == firstSentAt);
    }

    @Override
    public void rewound(int depth, @Nullable State shown, @Nullable State corrected) {
        boolean traced = wrongFrame != Long.MAX_VALUE;
        if (traced ? wrongInPlay : context.playing(hostTime.time())) {

            Cause why = traced ? cause : Cause.INPUT_LATE;
            counters.listener.rewound(
                    new IncidentListener.Rewind(
                            why,
                            traced ? wrongFrom : -1,
                            wrongFrame,
                            traced ? wrongBehind : 0,
                            depth,
                            shown,
                            corrected),
                    hostTime.time());
            counters.count(Metrics.REWINDS);
            countCorrection(
                    why,
                    shown == null || corrected == null ? 0 : Field.POSITION.distance(shown, corrected),
                    shown == null || corrected == null
                            ? List.of()
                            : context.tolerance().differing(shown, corrected),
                    depth);
        }
        wrongFrame = Long.MAX_VALUE;
    }

    @Override
    public void confirmedFrame(long frame, long checksum) {
        confirmed = Math.max(confirmed, frame);
        confirmedAt = hostTime.time();
        if (checksums.agrees(frame, checksum)) {
            return;
        }
        peers.forEach(peer -> peer.counters.listener.diverged(frame, hostTime.time()));
        if (!context.rules().differsOnClient()) {
            counters.violation("ends_agree", "confirmed frame " + frame + " differs from another peer's");
        }
    }

    /** The whole world is run again on a rewind, so no contact or change needs tracing. */
    @Override
    public void touched(long tick) {}

    @Override
    public void changed(Cause why, State before, State after) {}

    public boolean settled() {
        return commands.allResolved() && confirmedAllPlay() && drained();
    }

    private boolean confirmedAllPlay() {
        return peers.stream().allMatch(peer -> confirmed >= peer.lastInPlay);
    }

    /** Whether every packet that this peer sent during play has been lost or handled. */
    public boolean drained() {
        return outgoing.values().stream()
                .allMatch(pipe -> pipe.drained(context.clock().now()));
    }

    private String describeStop() {
        long lastOfAll =
                peers.stream().mapToLong(peer -> peer.confirmedAt).max().orElseThrow();
        boolean all =
                peers.stream().noneMatch(PeerObserver::confirmedAllPlay) && lastOfAll - confirmedAt < 2 * Nanos.SECOND;
        String after = peers.stream()
                .flatMap(peer -> Stream.ofNullable(peer.lossBeforeStop))
                .filter(loss -> loss.sentAt() <= confirmedAt && loss.sentAt() >= confirmedAt - Nanos.SECOND)
                .min(Comparator.comparingLong(LostPacket::sentAt))
                .map(loss -> ", after a packet was lost at " + Wording.time(loss.sentAt()) + " ("
                        + loss.why().name().toLowerCase(Locale.ROOT) + ")")
                .orElse("");
        return (all ? "every peer" : "this peer") + " froze at " + Wording.time(confirmedAt) + after
                + ", and no frame after " + confirmed + " was ever confirmed";
    }

    /** Checks the invariants that can only be checked at the end. */
    public void finish() {
        commands.finish();
        downtime.finish();
        if (!confirmedAllPlay()) {
            counters.violation("ends_agree", describeStop());
        }
        outgoing.values()
                .forEach(pipe -> pipe.audit().ifPresent(fault -> counters.violation("packets_accounted", fault)));
    }
}

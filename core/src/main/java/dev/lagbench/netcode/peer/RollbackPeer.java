package dev.lagbench.netcode.peer;

import dev.lagbench.game.Change;
import dev.lagbench.game.Controls;
import dev.lagbench.game.State;
import dev.lagbench.measure.Metrics;
import dev.lagbench.netcode.parts.Cadence;
import dev.lagbench.netcode.parts.NumberedPress;
import dev.lagbench.netcode.parts.TimestampEcho;
import dev.lagbench.node.Message;
import dev.lagbench.node.Peer;
import dev.lagbench.node.PeerNode;
import dev.lagbench.node.PeerReport;
import dev.lagbench.node.Press;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One peer: it reads its input, rewinds what it got wrong, runs a frame unless it has to wait, and tells the others. */
final class RollbackPeer implements Peer {
    private static final long NONE = Long.MAX_VALUE;
    private static final int SYNC_ABOVE_FRAMES = 3;
    /** Long enough for both peers' means to have forgotten the last wait. */
    private static final int SYNC_EVERY_FRAMES = 60;

    private static final double PINGS_PER_SECOND = 10;

    /** What is known of another peer. */
    private static final class Remote {
        final int player;
        final Advantage advantage = new Advantage();
        final TimestampEcho echo = new TimestampEcho();
        long acknowledged;
        long frame;
        long heardAt;
        boolean givenUp;
        /** Their newest checksum that has yet to be compared. */
        @Nullable
        PeerPacket unchecked;

        Remote(int player, long acknowledged, long now) {
            this.player = player;
            this.acknowledged = acknowledged;
            this.heardAt = now;
        }
    }

    private final PeerNode node;
    private final PeerReport report;
    private final PeerModel.Settings settings;
    private final int inputBytes;
    private final int inputDelay;
    private final InputHistory[] lanes;
    private final InputHistory own;
    private final List<Remote> remotes = new ArrayList<>();
    private final Frames frames;
    private final Cadence stamps;
    private final List<Press> presses = new ArrayList<>();
    private final List<Change> events = new ArrayList<>();
    private long firstWrong = NONE;
    private boolean noticed;
    private long lastPressFrame = -1;
    private long nextSync = SYNC_EVERY_FRAMES;
    private int framesToWait;
    private boolean connected = true;
    private boolean desynced;

    RollbackPeer(PeerNode node, PeerModel.Settings settings) {
        this.node = node;
        this.report = node.report();
        this.settings = settings;
        this.inputDelay = settings.inputDelay().applyAsInt(node.player());
        this.inputBytes = settings.rules().inputBytes();
        this.lanes = IntStream.range(0, node.players())
                .mapToObj(player -> new InputHistory(settings, player))
                .toArray(InputHistory[]::new);
        this.own = lanes[node.player()];
        this.frames = new Frames(node, lanes, settings.ringLength());
        this.stamps = new Cadence(PINGS_PER_SECOND, settings.rules().tickRate());
        for (int player = 0; player < lanes.length; player++) {
            if (player != node.player()) {
                remotes.add(new Remote(player, own.newest(), node.now()));
            }
        }
    }

    @Override
    public void onTick() {
        if (firstWrong != NONE) {
            frames.rewind(firstWrong, noticed);
            firstWrong = NONE;
            noticed = false;
        }
        remotes.forEach(this::noticeSilence);
        if (connected && own.newest() < frames.next() + inputDelay) {
            readInput();
        }
        if (framesToWait == 0
                && frames.next() <= own.newest()
                && frames.next() - newestOfAll() <= settings.maxPrediction()) {
            frames.advance();
            synchronise();
        } else {
            framesToWait = Math.max(0, framesToWait - 1);
            report.stalled();
        }
        frames.confirmUpTo(newestOfAll());
        long stamp = stamps.due() ? node.now() : TimestampEcho.NONE;
        for (Remote remote : remotes) {
            compareChecksums(remote);
            if (connected) {
                send(remote, stamp);
            }
        }
    }

    private void noticeSilence(Remote remote) {
        if (!remote.givenUp && node.now() - remote.heardAt > settings.disconnectAfter()) {
            remote.givenUp = true;
            report.count(Metrics.DISCONNECTS);
        }
    }

    private boolean inSession() {
        boolean all = connected;
        for (Remote remote : remotes) {
            all &= !remote.givenUp;
        }
        return all;
    }

    private long newestOfAll() {
        long newest = own.newest();
        for (InputHistory history : lanes) {
            newest = Math.min(newest, history.newest());
        }
        return newest;
    }

    private void readInput() {
        own.add(new FrameInput(node.readControls(), List.copyOf(presses), List.copyOf(events)));
        report.madeInput(own.newest());
        lastPressFrame = presses.isEmpty() ? lastPressFrame : own.newest();
        presses.clear();
        events.clear();
    }

    private void synchronise() {
        double lead = 0;
        for (Remote remote : remotes) {
            remote.advantage.sample(frames.next() - remote.frame);
            lead = Math.max(lead, remote.advantage.lead());
        }
        if (settings.timeSync() && lead >= SYNC_ABOVE_FRAMES && frames.next() >= nextSync) {
            framesToWait = (int) lead;
            nextSync = frames.next() + SYNC_EVERY_FRAMES;
        }
    }

    private void compareChecksums(Remote remote) {
        PeerPacket packet = remote.unchecked;
        if (packet == null || packet.checkedFrame() > frames.confirmed()) {
            return;
        }
        remote.unchecked = null;
        long frame = packet.checkedFrame();
        if (!desynced && frames.remembers(frame) && frames.checksum(frame) != packet.checksum()) {
            // Nothing brings the worlds together again, so a peer notices only once.
            desynced = true;
            report.count(Metrics.DESYNCS);
        }
    }

    private void send(Remote remote, long stamp) {
        List<FrameInput> inputs = own.after(remote.acknowledged);
        report.buffer("unacknowledged inputs", inputs.size(), settings.ringLength());
        // As in GGPO and GGRS, an input that repeats the one before costs next to nothing: here, a bit.
        int bytes = PeerPacket.HEADER_BYTES + (inputs.size() + 7) / 8;
        Controls previous = own.at(remote.acknowledged).controls();
        for (FrameInput input : inputs) {
            bytes += input.controls().equals(previous) ? 0 : inputBytes;
            previous = input.controls();
            bytes += (input.presses().size() + input.events().size()) * NumberedPress.BYTES + previous.changeBytes();
            for (Press press : input.presses()) {
                bytes += press.command().bytes();
            }
        }
        node.send(
                remote.player,
                new PeerPacket(
                        remote.acknowledged + 1,
                        inputs,
                        lanes[remote.player].newest(),
                        frames.next(),
                        remote.advantage.mine(),
                        frames.confirmed(),
                        frames.checksum(frames.confirmed()),
                        stamp,
                        remote.echo.take(node.now()),
                        bytes));
    }

    @Override
    public void onMessage(int from, Message message) {
        if (!connected) {
            return;
        }
        PeerPacket packet = (PeerPacket) message;
        Remote remote = remotes.get(from < node.player() ? from : from - 1);
        remote.heardAt = node.now();
        remote.givenUp = false;
        remote.acknowledged = Math.max(remote.acknowledged, packet.acknowledged());
        remote.echo.heard(packet.stamp(), node.now());
        if (packet.echo() != TimestampEcho.NONE) {
            report.roundTrip(node.now() - packet.echo());
        }
        if (packet.frame() >= remote.frame) {
            remote.frame = packet.frame();
            remote.advantage.heard(packet.advantage());
        }
        remote.unchecked = remote.unchecked == null ? packet : remote.unchecked;
        for (long frame = lanes[from].newest() + 1; frame < packet.firstInput() + packet.inputCount(); frame++) {
            receive(from, frame, packet.inputs().get((int) (frame - packet.firstInput())));
        }
    }

    private void receive(int from, long frame, FrameInput input) {
        lanes[from].add(input);
        if (frame >= frames.next()) {
            return;
        }
        report.lateInput(from, frame);
        FrameInput guess = frames.used(frame, from);
        if (!input.matches(guess)) {
            firstWrong = Math.min(firstWrong, frame);
            if (!input.onlyBeginsPlay(guess)) {
                noticed = true;
                report.mispredicted(from, frame, !input.events().isEmpty());
            }
        }
    }

    @Override
    public void onPress(Press press) {
        if (inSession()) {
            presses.add(press);
        } else {
            report.resolved(press, PeerModel.DISCONNECTED);
        }
    }

    @Override
    public void onGameEvent(Change change) {
        events.add(change);
    }

    @Override
    public void onSession(boolean isConnected) {
        connected = isConnected;
    }

    @Override
    public State state() {
        return node.world().state(node.player());
    }

    /** Until a press has run, the state does not show it, so it would seem allowed again. */
    @Override
    public long nextCommandTick() {
        return inSession() && presses.isEmpty() && lastPressFrame < frames.next() ? frames.next() : -1;
    }
}

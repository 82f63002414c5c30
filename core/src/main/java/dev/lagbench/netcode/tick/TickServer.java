package dev.lagbench.netcode.tick;

import dev.lagbench.game.Controls;
import dev.lagbench.game.Crowd;
import dev.lagbench.netcode.parts.Cadence;
import dev.lagbench.netcode.parts.PlayerSession;
import dev.lagbench.netcode.parts.PressVerdict;
import dev.lagbench.netcode.parts.TimestampEcho;
import dev.lagbench.netcode.view.LagCompensation;
import dev.lagbench.node.Message;
import dev.lagbench.node.Server;
import dev.lagbench.node.ServerNode;
import java.util.List;
import java.util.stream.IntStream;

/** Steps every player on every tick, with their input for it or with a stand-in. */
final class TickServer implements Server {
    private final ServerNode node;
    private final TickSettings settings;
    private final double ticksPerNano;
    private final LagCompensation history;
    private final Cadence snapshots;
    private final Session[] sessions;
    private long tick;
    private long steppedAt;

    TickServer(ServerNode node, TickSettings settings, Controls beforePlay) {
        this.node = node;
        this.settings = settings;
        this.ticksPerNano = settings.ticksPerNano();
        this.history = new LagCompensation(node, settings.common().views());
        this.snapshots =
                new Cadence(settings.common().snapshotRate(), settings.common().tickRate());
        this.sessions = IntStream.range(0, node.players())
                .mapToObj(player -> new Session(player, new InputBuffer(settings, beforePlay)))
                .toArray(Session[]::new);
        this.steppedAt = node.now();
    }

    @Override
    public void onMessage(int player, Message message) {
        sessions[player].receive((TickInputs) message);
    }

    @Override
    public void onTick() {
        tick++;
        steppedAt = node.tickDueAt();
        node.world().beginTick();
        for (Session session : sessions) {
            session.step();
        }
        history.stepWorld(tick);
        if (snapshots.due()) {
            Crowd players = history.snapshot();
            for (Session session : sessions) {
                session.sendSnapshot(players);
            }
        }
    }

    @Override
    public void onSession(int player, boolean connected) {
        sessions[player].setConnected(connected);
    }

    /** One player's buffered inputs and commands, and how early they arrive. */
    private final class Session extends PlayerSession {
        private final InputBuffer inputs;
        private final CommandQueue commandQueue;
        private final TimestampEcho echo = new TimestampEcho();

        /** A packet sent before the client heard of this tick holds inputs of an earlier session. */
        private long sessionFrom = Long.MIN_VALUE;

        // Sums are taken from the first offset, since the offsets themselves are large and nearly equal.
        private int arrivals;
        private double firstOffset;
        private double sum;
        private double squares;

        Session(int player, InputBuffer inputs) {
            super(
                    TickServer.this.node,
                    player,
                    settings.common().rules(),
                    settings.common().visible());
            this.inputs = inputs;
            this.commandQueue = new CommandQueue(settings, report);
        }

        @Override
        public void setConnected(boolean connected) {
            super.setConnected(connected);
            sessionFrom = tick + 1;
            if (!connected) {
                inputs.rest();
                commandQueue.playerLeft();
                forgetArrivals();
            }
        }

        void receive(TickInputs packet) {
            if (!connected()) {
                return;
            }
            echo.heard(packet.stamp(), node.now());
            noteArrival(packet.dueAt());
            Controls[] controls = packet.controls();
            for (int i = 0; i < controls.length && packet.heard() >= sessionFrom; i++) {
                inputs.add(packet.firstInput() + i, controls[i], tick + 1);
            }
            commandQueue.receive(packet, tick + 1);
        }

        private void noteArrival(long dueAt) {
            double arrivedOn = (double) tick + Math.min(1, (double) (node.now() - steppedAt) * ticksPerNano);
            double offset = arrivedOn - (double) dueAt * ticksPerNano;
            if (arrivals++ == 0) {
                firstOffset = offset;
            }
            sum += offset - firstOffset;
            squares += (offset - firstOffset) * (offset - firstOffset);
        }

        void step() {
            Controls own = inputs.take(tick);
            Controls used = own == null ? inputs.standIn() : own;
            Controls lateEdges = inputs.takeLateEdges();
            if (lateEdges != null) {
                used = used.withEdgesOf(lateEdges);
            }
            commandQueue.run(tick, simulation, state, history);
            simulation.step(state, used, tick);
            if (own == null) {
                report.missed(tick, used, state);
            } else {
                report.applied(tick, state);
            }
            if (lateEdges != null) {
                report.pressedLate(tick, state);
            }
        }

        @Override
        protected Message snapshot(Crowd players, int playersBytes) {
            List<PressVerdict> owedVerdicts = commandQueue.unacknowledged();
            int bytes = TickSnapshot.HEADER_BYTES + playersBytes + owedVerdicts.size() * PressVerdict.BYTES;
            double mean = sum / Math.max(1, arrivals);
            double variance = squares / Math.max(1, arrivals) - mean * mean;
            Message snapshot = new TickSnapshot(
                    tick, players, owedVerdicts, arrivals, firstOffset + mean, variance, echo.take(node.now()), bytes);
            forgetArrivals();
            return snapshot;
        }

        private void forgetArrivals() {
            arrivals = 0;
            sum = 0;
            squares = 0;
        }
    }
}

package dev.lagbench.netcode.tick;

import dev.lagbench.game.Controls;
import dev.lagbench.game.Crowd;
import dev.lagbench.game.Simulation;
import dev.lagbench.game.State;
import dev.lagbench.netcode.parts.Cadence;
import dev.lagbench.netcode.parts.Echo;
import dev.lagbench.netcode.parts.Ruling;
import dev.lagbench.node.Message;
import dev.lagbench.node.Server;
import dev.lagbench.node.ServerNode;
import dev.lagbench.node.ServerReport;
import java.util.List;
import java.util.stream.IntStream;

/** Steps every player on every tick, with their input for it or with a stand-in. */
final class TickServer implements Server {
    private final ServerNode node;
    private final TickSettings settings;
    private final double ticksPerNano;
    private final Cadence snapshots;
    private final Seat[] seats;
    private long tick;
    private long steppedAt;

    TickServer(ServerNode node, TickSettings settings, Controls beforePlay) {
        this.node = node;
        this.settings = settings;
        this.ticksPerNano = settings.ticksPerNano();
        this.snapshots =
                new Cadence(settings.common().snapshotRate(), settings.common().tickRate());
        this.seats = IntStream.range(0, node.players())
                .mapToObj(player -> new Seat(player, new InputBuffer(settings, beforePlay)))
                .toArray(Seat[]::new);
        this.steppedAt = node.now();
    }

    @Override
    public void onMessage(int player, Message message) {
        seats[player].receive((TickInputs) message);
    }

    @Override
    public void onTick() {
        tick++;
        steppedAt = node.tickDueAt();
        node.world().beginTick();
        for (Seat seat : seats) {
            seat.step();
        }
        node.stepWorld(tick);
        if (snapshots.due()) {
            Crowd players = node.world().snapshot();
            for (Seat seat : seats) {
                seat.sendSnapshot(players);
            }
        }
    }

    @Override
    public void onSession(int player, boolean connected) {
        Seat seat = seats[player];
        seat.connected = connected;
        seat.sessionFrom = tick + 1;
        if (!connected) {
            seat.inputs.rest();
            seat.docket.playerLeft();
        }
    }

    /** What the server keeps for one player. */
    private final class Seat {
        private final int player;
        private final State state;
        private final Simulation simulation;
        private final ServerReport report;
        private final InputBuffer inputs;
        private final Docket docket;
        private final Echo echo = new Echo();
        private boolean connected = true;

        /** A packet sent before the client heard of this tick holds inputs of an earlier session. */
        private long sessionFrom = Long.MIN_VALUE;

        // Sums are taken from the first offset, since the offsets themselves are large and nearly equal.
        private int arrivals;
        private double firstOffset;
        private double sum;
        private double squares;

        Seat(int player, InputBuffer inputs) {
            this.player = player;
            this.state = node.world().state(player);
            this.simulation = node.world().simulation(player);
            this.report = node.report(player);
            this.inputs = inputs;
            this.docket = new Docket(settings, report);
        }

        void receive(TickInputs packet) {
            if (!connected) {
                return;
            }
            echo.heard(packet.stamp(), node.now());
            noteArrival(packet.dueAt());
            Controls[] controls = packet.controls();
            for (int i = 0; i < controls.length && packet.heard() >= sessionFrom; i++) {
                inputs.add(packet.firstInput() + i, controls[i], tick + 1);
            }
            docket.receive(packet, tick + 1);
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
            docket.run(tick, simulation, state);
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

        void sendSnapshot(Crowd all) {
            if (connected) {
                List<Ruling> rulings = docket.unacknowledged();
                Crowd players = all.visibleTo(player, settings.common().visible());
                int bytes = TickSnapshot.HEADER_BYTES
                        + settings.common().rules().snapshotBytes(players)
                        + rulings.size() * Ruling.BYTES;
                double mean = sum / Math.max(1, arrivals);
                double variance = squares / Math.max(1, arrivals) - mean * mean;
                node.send(
                        player,
                        new TickSnapshot(
                                tick,
                                players,
                                rulings,
                                arrivals,
                                firstOffset + mean,
                                variance,
                                echo.take(node.now()),
                                bytes));
            }
            arrivals = 0;
            sum = 0;
            squares = 0;
        }
    }
}

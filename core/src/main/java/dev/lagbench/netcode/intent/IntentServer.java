package dev.lagbench.netcode.intent;

import dev.lagbench.game.Change;
import dev.lagbench.game.Controls;
import dev.lagbench.game.Crowd;
import dev.lagbench.game.Field;
import dev.lagbench.game.Rules;
import dev.lagbench.game.State;
import dev.lagbench.measure.Cause;
import dev.lagbench.netcode.parts.Cadence;
import dev.lagbench.node.Message;
import dev.lagbench.node.Server;
import dev.lagbench.node.ServerNode;
import dev.lagbench.time.Nanos;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Steps each player on from the motion that they last reported, and tells them of what the server does to them. */
final class IntentServer implements Server {
    /** How long a player's last reported controls are trusted. */
    private static final long CONTROLS_LAST = 250 * Nanos.MILLI;

    private static final int MOST_NOTICES_KEPT = 1024;
    private static final int MOST_NOTICES_SENT = 16;
    private static final int NOTICE_BYTES = 16;

    private final ServerNode node;
    private final List<Field> motion;
    private final Rules rules;
    private final int visible;
    private final Cadence updates;
    private final Seat[] seats;
    private long tick;

    IntentServer(ServerNode node, Rules rules, List<CommandChannel> channels, double reportRate, int visible) {
        this.node = node;
        this.motion = rules.fields().stream().filter(Field::motion).toList();
        this.rules = rules;
        this.visible = visible;
        this.updates = new Cadence(reportRate, rules.tickRate());
        this.seats = IntStream.range(0, node.players())
                .mapToObj(player -> new Seat(player, rules, new Gate(node, player, channels, () -> tick)))
                .toArray(Seat[]::new);

        node.world().listen((player, change, cause) -> seats[player].tell(change, cause));
    }

    @Override
    public void onMessage(int player, Message message) {
        Seat seat = seats[player];
        if (message instanceof Messages.Request request) {
            seat.receive(request);
        } else if (seat.gate.connected() && message instanceof Messages.Pose pose) {
            seat.receive(pose);
        } else if (seat.gate.connected()) {
            node.send(player, message);
        }
    }

    @Override
    public void onTick() {
        tick++;
        node.world().beginTick();
        for (Seat seat : seats) {
            seat.step();
        }
        node.stepWorld(tick);
        boolean due = updates.due();
        Crowd players = null;
        for (Seat seat : seats) {
            seat.gate.flush();
            if ((due || seat.hasNews) && seat.gate.connected()) {
                players = players == null ? node.world().snapshot() : players;
                seat.sendUpdate(players);
            }
        }
    }

    @Override
    public void onSession(int player, boolean connected) {
        seats[player].gate.setConnected(connected);
    }

    @Override
    public void onEvent(int player, String event, boolean active) {
        seats[player].gate.setLocked(active);
    }

    @Override
    public boolean busy() {
        return Arrays.stream(seats).anyMatch(seat -> seat.gate.validating() || !seat.notices.isEmpty());
    }

    /** What the server keeps for one player. */
    private final class Seat {
        private final int player;
        private final Gate gate;
        private final State state;
        private final ArrayDeque<Messages.Notice> notices = new ArrayDeque<>();
        private Controls controls;
        private long poseTick;
        private long restsAt = Long.MAX_VALUE;
        private long lastNotice;
        private boolean hasNews;

        Seat(int player, Rules rules, Gate gate) {
            this.player = player;
            this.gate = gate;
            this.state = node.world().state(player);
            this.controls = Controls.beforePlay(rules.inputs());
        }

        void receive(Messages.Request request) {
            // A press can come before the first pose of play, and its cooldown has to run from now.
            controls = controls.playing() ? controls : controls.atRest();
            gate.receive(request);
        }

        void receive(Messages.Pose pose) {
            if (pose.tick() <= poseTick) {
                return;
            }
            poseTick = pose.tick();
            controls = pose.controls().playing() ? pose.controls() : controls;
            restsAt = node.now() + CONTROLS_LAST;
            while (!notices.isEmpty() && notices.getFirst().id() <= pose.lastEvent()) {
                notices.removeFirst();
            }
            for (Field field : motion) {
                state.copyFrom(pose.state(), field);
            }
            node.world().moved(player);
        }

        void step() {
            if (node.now() >= restsAt) {
                restsAt = Long.MAX_VALUE;
                controls = controls.atRest();
            }
            node.world().simulation(player).step(state, controls, tick);
        }

        void tell(Change change, Cause cause) {
            if (notices.size() == MOST_NOTICES_KEPT) {
                notices.removeFirst();
            }
            notices.add(new Messages.Notice(++lastNotice, change, cause));
            hasNews = true;
        }

        void sendUpdate(Crowd all) {
            Crowd players = all.visibleTo(player, visible);
            List<Messages.Notice> owed = notices.isEmpty()
                    ? List.of()
                    : notices.stream().limit(MOST_NOTICES_SENT).toList();
            node.send(
                    player,
                    new Messages.Update(
                            tick, players, owed, 4 + rules.snapshotBytes(players) + owed.size() * NOTICE_BYTES));
            hasNews = false;
        }
    }
}

package dev.lagbench.netcode.intent;

import dev.lagbench.game.Change;
import dev.lagbench.game.Controls;
import dev.lagbench.game.Crowd;
import dev.lagbench.game.Field;
import dev.lagbench.game.Rules;
import dev.lagbench.measure.Cause;
import dev.lagbench.netcode.parts.Cadence;
import dev.lagbench.netcode.parts.PlayerSession;
import dev.lagbench.node.Message;
import dev.lagbench.node.Server;
import dev.lagbench.node.ServerNode;
import dev.lagbench.settings.Nanos;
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

    private final Cadence updates;
    private final Session[] sessions;
    private long tick;

    IntentServer(ServerNode node, Rules rules, List<CommandChannel> channels, double reportRate, int visible) {
        this.node = node;
        this.motion = rules.fields().stream().filter(Field::motion).toList();

        this.updates = new Cadence(reportRate, rules.tickRate());
        this.sessions = IntStream.range(0, node.players())
                .mapToObj(player ->
                        new Session(player, rules, visible, new RequestPipeline(node, player, channels, () -> tick)))
                .toArray(Session[]::new);

        node.world().listen((player, change, cause) -> sessions[player].tell(change, cause));
    }

    @Override
    public void onMessage(int player, Message message) {
        Session session = sessions[player];
        if (message instanceof Messages.Request request) {
            session.receive(request);
        } else if (session.connected() && message instanceof Messages.Pose pose) {
            session.receive(pose);
        } else if (session.connected()) {
            node.send(player, message);
        }
    }

    @Override
    public void onTick() {
        tick++;
        node.world().beginTick();
        for (Session session : sessions) {
            session.step();
        }
        node.stepWorld(tick);
        boolean due = updates.due();
        Crowd players = null;
        for (Session session : sessions) {
            session.requests.flush();
            if ((due || session.hasNews) && session.connected()) {
                players = players == null ? node.world().snapshot() : players;
                session.sendSnapshot(players);
            }
        }
    }

    @Override
    public void onSession(int player, boolean connected) {
        sessions[player].setConnected(connected);
        sessions[player].requests.setConnected(connected);
    }

    @Override
    public void onEvent(int player, String event, boolean active) {
        sessions[player].requests.setLocked(active);
    }

    @Override
    public boolean busy() {
        return Arrays.stream(sessions).anyMatch(session -> session.requests.validating() || !session.notices.isEmpty());
    }

    /** One player's last reported motion, and the notices that they have yet to acknowledge. */
    private final class Session extends PlayerSession {
        private final RequestPipeline requests;

        private final ArrayDeque<Messages.Notice> notices = new ArrayDeque<>();
        private Controls controls;
        private long poseTick;
        private long restsAt = Long.MAX_VALUE;
        private long lastNotice;
        private boolean hasNews;

        Session(int player, Rules rules, int visible, RequestPipeline requests) {
            super(IntentServer.this.node, player, rules, visible);
            this.requests = requests;
            this.controls = Controls.beforePlay(rules.inputs());
        }

        void receive(Messages.Request request) {
            // A press can come before the first pose of play, and its cooldown has to run from now.
            controls = controls.playing() ? controls : controls.atRest();
            requests.receive(request);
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
            simulation.step(state, controls, tick);
        }

        void tell(Change change, Cause cause) {
            if (notices.size() == MOST_NOTICES_KEPT) {
                notices.removeFirst();
            }
            notices.add(new Messages.Notice(++lastNotice, change, cause));
            hasNews = true;
        }

        @Override
        protected Message snapshot(Crowd players, int playersBytes) {
            List<Messages.Notice> owed = notices.isEmpty()
                    ? List.of()
                    : notices.stream().limit(MOST_NOTICES_SENT).toList();
            hasNews = false;
            return new Messages.Update(tick, players, owed, 4 + playersBytes + owed.size() * NOTICE_BYTES);
        }
    }
}

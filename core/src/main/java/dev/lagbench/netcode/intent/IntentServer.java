package dev.lagbench.netcode.intent;

import dev.lagbench.game.Change;
import dev.lagbench.game.Controls;
import dev.lagbench.game.Crowd;
import dev.lagbench.game.Field;
import dev.lagbench.game.Rules;
import dev.lagbench.game.State;
import dev.lagbench.measure.Cause;
import dev.lagbench.netcode.parts.Cadence;
import dev.lagbench.netcode.parts.CommonSettings;
import dev.lagbench.netcode.parts.PlayerSession;
import dev.lagbench.netcode.view.LagCompensation;
import dev.lagbench.netcode.view.ViewSettings;
import dev.lagbench.node.Message;
import dev.lagbench.node.Server;
import dev.lagbench.node.ServerNode;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Values;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Steps each player on from the motion that they last reported, and tells them of what the server does to them. */
final class IntentServer implements Server {
    /** How long a player's last reported controls are trusted. */
    private static final long CONTROLS_LAST = 250 * Nanos.MILLI;

    /** Of the ticks that a stall has bunched up, no more wait to be stepped. */
    private static final int MOST_TICKS_WAITING = 64;

    private static final int MOST_NOTICES_KEPT = 1024;
    private static final int MOST_NOTICES_SENT = 16;
    private static final int NOTICE_BYTES = 16;

    private final ServerNode node;
    private final Rules rules;
    private final List<Field> motion;

    private final LagCompensation history;
    private final Cadence updates;
    private final Session[] sessions;
    private long tick;

    IntentServer(ServerNode node, Rules rules, List<CommandChannel> channels, Values settings) {
        this.rules = rules;
        this.node = node;
        this.motion = rules.fields().stream().filter(Field::motion).toList();

        this.history = new LagCompensation(node, ViewSettings.of(settings, rules));
        this.updates = new Cadence(settings.get(CommonSettings.SNAPSHOT_RATE), rules.tickRate());
        this.sessions = IntStream.range(0, node.players())
                .mapToObj(player -> new Session(player, channels, settings))
                .toArray(Session[]::new);

        node.world().listen((player, change, cause) -> sessions[player].tell(change, cause));
    }

    @Override
    public void onMessage(int player, Message message) {
        Session session = sessions[player];
        if (message instanceof Messages.Batch batch) {
            batch.messages().forEach(each -> onMessage(player, each));
        } else if (message instanceof Messages.Request request) {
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
        history.stepWorld(tick);
        boolean due = updates.due();
        Crowd players = null;
        for (Session session : sessions) {

            if ((due || session.hasNews) && session.connected()) {
                players = players == null ? history.snapshot() : players;
                session.outbox.add(session.snapshotOf(players));
            }
            if (!session.outbox.isEmpty()) {
                node.send(session.number(), Messages.Batch.of(session.outbox));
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
        private final List<Message> outbox = new ArrayList<>();
        private final RequestPipeline requests;
        private final @Nullable MovementMonitor monitor;
        private final State beforeWorldStep;

        private final ArrayDeque<Messages.Notice> notices = new ArrayDeque<>();
        private final ArrayDeque<Controls> reportedTicks = new ArrayDeque<>();
        private Controls controls;
        private long poseTick;
        private long restsAt = Long.MAX_VALUE;
        private long lastNotice;
        private boolean hasNews;

        /** The latest notices that put the player back, and that moved them in any other way. */
        private long putBack;

        private long moved;

        Session(int player, List<CommandChannel> channels, Values settings) {
            super(IntentServer.this.node, player, rules, settings.count(CommonSettings.VISIBLE));
            this.monitor = MovementMonitor.on(settings) ? new MovementMonitor(settings, rules, state) : null;
            this.beforeWorldStep = state.copy();
            this.requests = new RequestPipeline(node, player, channels, () -> tick, history, outbox, this::excuse);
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
            if (!pose.ticks().isEmpty() && reportedTicks.size() < MOST_TICKS_WAITING) {
                reportedTicks.addAll(pose.ticks());
            }
            while (!notices.isEmpty() && notices.getFirst().id() <= pose.lastEvent()) {
                notices.removeFirst();
            }
            if (pose.lastEvent() < putBack) {
                return;
            }
            for (Field field : motion) {
                if (rules.comparable(field, pose.state(), state)) {
                    state.copyFrom(pose.state(), field);
                }
            }
            if (monitor != null) {
                monitor.report(state);
            }
            node.world().moved(player);
        }

        void step() {
            if (node.now() >= restsAt) {
                restsAt = Long.MAX_VALUE;
                controls = controls.atRest();
            }
            simulation.step(state, reportedTicks.isEmpty() ? controls : reportedTicks.remove(), tick);
            if (monitor != null) {
                watch(monitor);
            }
        }

        private void watch(MovementMonitor movement) {
            if (!notices.isEmpty() && notices.getFirst().id() <= moved) {
                movement.keepExcuses();
            }
            movement.look(tick).ifPresent(change -> node.world().queue(player, change, Cause.MOVEMENT_MONITOR));
            beforeWorldStep.copyFrom(state, Field.POSITION);
        }

        private void excuse(double metres) {
            if (monitor != null) {
                monitor.excuse(metres);
            }
        }

        int number() {
            return player;
        }

        void tell(Change change, Cause cause) {
            if (cause == Cause.MOVEMENT_MONITOR) {
                putBack = lastNotice + 1;
            } else if (monitor != null && Field.POSITION.distance(beforeWorldStep, state) > 0) {
                moved = lastNotice + 1;
                monitor.excuse(Field.POSITION.distance(beforeWorldStep, state));
                beforeWorldStep.copyFrom(state, Field.POSITION);
            }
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

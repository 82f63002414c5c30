package dev.lagbench.run;

import dev.lagbench.game.Command;
import dev.lagbench.game.Controls;
import dev.lagbench.game.Crowd;
import dev.lagbench.game.Rules;
import dev.lagbench.game.Simulation;
import dev.lagbench.game.State;
import dev.lagbench.link.Pipe;
import dev.lagbench.node.Client;
import dev.lagbench.node.ClientNode;
import dev.lagbench.node.ClientReport;
import dev.lagbench.node.Message;
import dev.lagbench.node.Netcode;
import dev.lagbench.node.Press;
import dev.lagbench.observe.Observer;
import dev.lagbench.observe.Session;
import dev.lagbench.time.Nanos;
import java.util.List;

/** A player's machine, which runs their netcode's client and their script. */
final class ClientEnd extends Endpoint implements ClientNode {
    private final Seat seat;
    private final Rules rules;
    private final Observer observer;
    private final Sender up;
    private final Pipe down;
    private final Simulation simulation;
    private final Script script;
    private final Client client;

    ClientEnd(Session session, Seat seat, Machine machine, Crowd firstView, Netcode netcode) {
        super(
                session,
                seat.vantage(),
                new Pipe[] {seat.link().down()},
                seat.chance(),
                machine,
                firstTick(session, seat));
        this.seat = seat;
        this.rules = session.rules();
        this.observer = seat.observer();
        this.up = new Sender(seat.link().up());
        this.down = seat.link().down();
        this.simulation =
                new Simulation(rules, seat.player(), firstView, seat.predictedChance(), observer.clientWatcher(), null);
        this.script = new Script(session, seat, this::pressKey);
        this.client = netcode.client(this);
    }

    /** Each client's ticks have a random phase against the server's. */
    private static long firstTick(Session session, Seat seat) {
        double phase = seat.chance().split("phase").nextDouble();
        return session.clock().now()
                + (long) (phase * Nanos.SECOND / session.rules().tickRate());
    }

    @Override
    void tick() {
        observer.clientTicks();
        List<Command> eager = script.pressedWhenReady();
        for (int i = 0; i < eager.size(); i++) {
            if (ready(eager.get(i))) {
                press(eager.get(i), vantage.time());
            }
        }
        client.onTick();
    }

    private boolean ready(Command command) {
        long tick = client.nextCommandTick();
        State state = client.state();
        return tick >= 0
                && simulation
                        .check(command, simulation.targetFor(command, state), state, tick)
                        .accepted();
    }

    /** A frozen client finds each key pressed once, as it wakes, however often it was pressed. */
    private void pressKey(Command command) {
        long pressedAt = clock.now();
        actOnce(command, () -> press(command, Math.max(pressedAt, thawedAt())));
    }

    private void press(Command command, long time) {
        client.onPress(observer.press(command, simulation.targetFor(command, client.state()), time));
    }

    @Override
    void receive(int sender, long now) {
        for (Message message = next(down, now); message != null; message = next(down, now)) {
            client.onMessage(message);
        }
    }

    @Override
    void receiveAll(long now) {
        receive(0, now);
    }

    boolean idle() {
        return !client.busy();
    }

    void setConnected(boolean connected) {
        actOnce(connected, () -> client.onSession(connected));
    }

    @Override
    public int player() {
        return seat.player();
    }

    @Override
    public void send(Message message) {
        observer.clientSends(message);
        up.send(message, clock.now());
    }

    @Override
    public Controls readControls() {
        return script.read();
    }

    @Override
    public State firstState() {
        return rules.spawn(seat.start());
    }

    @Override
    public Simulation simulation() {
        return simulation;
    }

    @Override
    public Press pressAgain(Press earlier) {
        return observer.press(earlier.command(), earlier.target(), vantage.time());
    }

    @Override
    public ClientReport report() {
        return observer.clientReport();
    }
}

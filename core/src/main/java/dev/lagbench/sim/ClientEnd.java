package dev.lagbench.sim;

import dev.lagbench.game.Command;
import dev.lagbench.game.Crowd;
import dev.lagbench.game.Rules;
import dev.lagbench.game.Simulation;
import dev.lagbench.game.State;
import dev.lagbench.game.View;
import dev.lagbench.link.Link;
import dev.lagbench.link.pipe.Packet;
import dev.lagbench.link.pipe.Pipe;
import dev.lagbench.node.BadMessage;
import dev.lagbench.node.Client;
import dev.lagbench.node.ClientNode;
import dev.lagbench.node.ClientReport;
import dev.lagbench.node.Message;
import dev.lagbench.node.Player;
import dev.lagbench.node.Press;
import dev.lagbench.node.ServerNetcode;
import dev.lagbench.observe.Observer;
import dev.lagbench.observe.RunContext;
import dev.lagbench.settings.Nanos;
import org.jspecify.annotations.Nullable;

/** A player's machine under netcode that has a server. */
final class ClientEnd extends PlayerEnd implements ClientNode {
    private final Rules rules;
    private final Observer observer;
    private final Sender up;

    private final Simulation simulation;
    private final Client client;
    private @Nullable View drawn;

    ClientEnd(
            RunContext context,
            PlayerSetup seat,
            Link link,
            Observer observer,
            Crowd firstView,
            ServerNetcode netcode) {
        super(context, seat, new Pipe[] {link.down()}, firstTick(context, seat));
        this.rules = context.rules();
        this.observer = observer;
        this.up = new Sender(link.up());

        this.simulation =
                new Simulation(rules, seat.player(), firstView, seat.predictedChance(), observer.clientWatcher());
        this.client = netcode.client(this);
    }

    /** Each client's ticks have a random phase against the server's. */
    private static long firstTick(RunContext context, PlayerSetup seat) {
        double phase = seat.chance().split("phase").nextDouble();
        return context.clock().now()
                + (long) (phase * Nanos.SECOND / context.rules().tickRate());
    }

    @Override
    Player netcode() {
        return client;
    }

    @Override
    void tick() {
        observer.clientTicks();
        pressWhatIsReady();
        client.onTick();
        if (observer.measuresViews()) {
            drawn = client.view();
            observer.clientDraws(drawn);
        }
    }

    @Override
    @Nullable
    View drawn() {
        return drawn;
    }

    @Override
    protected void receive(int sender, Packet packet) {
        Message message = open(packet);
        observer.clientReceives(message);
        client.onMessage(message);
    }

    void badMessage(BadMessage kind) {
        actOnce(kind, () -> client.onBadMessage(kind));
    }

    @Override
    Press newPress(Command command, int target, long time) {
        return observer.press(command, target, time);
    }

    @Override
    public void send(Message message) {
        observer.clientSends(message);
        up.send(message, clock.now());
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
        return newPress(earlier.command(), earlier.target(), clock.now());
    }

    @Override
    public ClientReport report() {
        return observer.clientReport();
    }
}

import dev.lagbench.game.*;
import dev.lagbench.measure.*;
import dev.lagbench.node.*;
import dev.lagbench.settings.*;
import java.util.*;

/** Netcode that declares no reports. Each end sends every so many ticks, and the server answers each press. */
public final class Sparse implements NetcodeType {
    static final Setting<Double> UP = Setting.of("up", Amount.number(0, 1e6), 0.0, "Ticks between pings, or 0.");
    static final Setting<Double> DOWN = Setting.of("down", Amount.number(0, 1e6), 0.0, "Ticks between updates, or 0.");
    static final Setting<Double> DUTY = Setting.of("duty", Amount.number(0, 1), 1.0, "How much of each 9s the server sends.");
    static final Setting<Double> DEAF = Setting.of("deaf", Amount.number(-1, 9), -1.0, "A player who gets nothing.");
    static final Metric.Counter GLITCHES = Metric.counter("glitches", "Never happens.").better(Metric.Better.LOWER);
    static final Metric.Histogram AGE = Metric.histogram("age", Metric.Unit.NUMBER, "One for each update.");

    record Note(Press press) implements Message {
        public int bytes() {
            return 8;
        }
    }

    public Block settings(Rules rules) {
        return Block.of(UP, DOWN, DUTY, DEAF);
    }

    public List<Metric> ownMetrics() {
        return List.of(GLITCHES, AGE);
    }

    public Set<ReportKind> reports() {
        return Set.of();
    }

    public ServerNetcode create(Values values, Rules rules) {
        return new ServerNetcode() {
            public Client client(ClientNode node) {
                return new Client() {
                    final State state = node.firstState();
                    long tick;

                    public void onTick() {
                        if (++tick % values.get(UP) == 0) node.send(new Note(null));
                    }

                    public void onPress(Press press) {
                        node.send(new Note(press));
                    }

                    public void onMessage(Message message) {
                        Press press = ((Note) message).press();
                        if (press == null) node.report().record(AGE, 1);
                        else node.report().resolved(press, Verdict.ACCEPTED);
                    }

                    public State state() {
                        return state;
                    }

                    public long nextCommandTick() {
                        return 0;
                    }
                };
            }

            public Server server(ServerNode node) {
                return new Server() {
                    long tick;

                    public void onTick() {
                        boolean due = ++tick % values.get(DOWN) == 0 && tick % 540 <= 540 * values.get(DUTY);
                        for (int player = 0; due && player < node.players(); player++) {
                            if (player != values.get(DEAF)) node.send(player, new Note(null));
                        }
                    }

                    public void onMessage(int player, Message message) {
                        if (((Note) message).press() != null) node.send(player, message);
                    }
                };
            }
        };
    }
}

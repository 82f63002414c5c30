import dev.lagbench.settings.Amount;
import dev.lagbench.settings.Block;
import dev.lagbench.node.Client;
import dev.lagbench.node.ClientNode;
import dev.lagbench.node.Message;
import dev.lagbench.node.NetcodeType;
import dev.lagbench.node.Press;
import dev.lagbench.node.Server;
import dev.lagbench.node.ServerNetcode;
import dev.lagbench.node.ServerNode;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;
import dev.lagbench.game.Rules;
import dev.lagbench.game.State;
import dev.lagbench.measure.Metric;
import dev.lagbench.node.*;
import dev.lagbench.settings.*;
import java.util.List;

/** On each tick it counts and records its setting 'level'. At zero it reports nothing. */
public final class Own implements NetcodeType {
    private static final Setting<Double> LEVEL = Setting.of("level", Amount.count(0, 10), 4.0, "");
    private static final Metric.Counter HITS = Metric.counter("hits", "")/* better */;
    private static final Metric.Histogram MISS = Metric.histogram("miss", Metric.Unit.METRES, "")/* better */;

    @Override
    public Block settings(Rules rules) {
        return Block.of(LEVEL);
    }

    @Override
    public List<Metric> ownMetrics() {
        return List.of(HITS, MISS);
    }

    @Override
    public ServerNetcode create(Values settings, Rules rules) {
        int level = settings.count(LEVEL);
        return new ServerNetcode() {
            @Override
            public Server server(ServerNode node) {
                return new Server() {
                    public void onTick() {}

                    public void onMessage(int player, Message message) {
                        node.send(player, message);
                    }
                };
            }

            @Override
            public Client client(ClientNode node) {
                return new Client() {
                    public void onTick() {
                        node.send(() -> 1);
                        for (int i = 0; i < level; i++) {
                            node.report().count(HITS);
                            node.report().record(MISS, level);
                        }
                    }

                    public void onMessage(Message message) {}

                    public void onPress(Press press) {}

                    public State state() {
                        return node.firstState();
                    }

                    public long nextCommandTick() {
                        return -1;
                    }
                };
            }
        };
    }
}

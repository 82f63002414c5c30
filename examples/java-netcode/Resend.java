import dev.lagbench.game.Controls;
import dev.lagbench.game.Crowd;
import dev.lagbench.game.Field;
import dev.lagbench.game.Rules;
import dev.lagbench.game.State;
import dev.lagbench.game.Tolerance;
import dev.lagbench.game.Verdict;
import dev.lagbench.measure.Metric;
import dev.lagbench.node.Client;
import dev.lagbench.node.ClientNode;
import dev.lagbench.node.Correction;
import dev.lagbench.node.Message;
import dev.lagbench.node.NetcodeType;
import dev.lagbench.node.Press;
import dev.lagbench.node.ReportKind;
import dev.lagbench.node.Server;
import dev.lagbench.node.ServerNetcode;
import dev.lagbench.node.ServerNode;
import dev.lagbench.settings.Amount;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Every packet carries all the inputs that the server has not confirmed, so none is ever lost. */
public final class Resend implements NetcodeType {
    private static final Setting<Double> WINDOW =
            Setting.of("window", Amount.count(1, 600), 60.0, "How many inputs may wait to be confirmed.");
    private static final Metric.Counter REPEATS =
            Metric.counter("repeats", "Inputs that the server already had.").better(Metric.Better.NEITHER);
    private static final Metric.Histogram UNCONFIRMED = Metric.histogram(
                    "unconfirmed", Metric.Unit.TICKS, "Inputs in each packet.")
            .better(Metric.Better.LOWER);
    private static final Verdict WINDOW_FULL = Verdict.refused("window_full");

    @Override
    public Block settings(Rules rules) {
        return Block.of(WINDOW);
    }

    @Override
    public Set<ReportKind> reports() {
        return Set.of(
                ReportKind.MADE_INPUT,
                ReportKind.HISTORY_FULL,
                ReportKind.PREDICTED,
                ReportKind.SNAPSHOT,
                ReportKind.CONFIRMED,
                ReportKind.CORRECTED,
                ReportKind.JUDGED,
                ReportKind.APPLIED);
    }

    @Override
    public List<Metric> ownMetrics() {
        return List.of(REPEATS, UNCONFIRMED);
    }

    @Override
    public List<Verdict> refusals() {
        return List.of(WINDOW_FULL);
    }

    @Override
    public ServerNetcode create(Values settings, Rules rules) {
        Tolerance tolerance = new Tolerance(rules, Values.NONE);
        return new ServerNetcode() {
            @Override
            public Client client(ClientNode node) {
                return new Predicting(node, rules, tolerance, settings.count(WINDOW));
            }

            @Override
            public Server server(ServerNode node) {
                return new Judging(node, rules);
            }

            @Override
            public Optional<Tolerance> agreement() {
                return Optional.of(tolerance);
            }
        };
    }

    private record Turn(long number, Controls controls, List<Press> presses) {}

    /** A message says what it carries, so that the bench can trace a correction to the packets concerned. */
    private record Turns(List<Turn> turns, int bytes) implements Message {
        @Override
        public long firstInput() {
            return turns.get(0).number();
        }

        @Override
        public int inputCount() {
            return turns.size();
        }

        @Override
        public List<Press> requests() {
            return turns.stream().flatMap(turn -> turn.presses().stream()).toList();
        }
    }

    private record Ruling(long number, Press press, Verdict verdict) {}

    private record Snapshot(long tick, long confirmed, Crowd players, List<Ruling> rulings, int bytes)
            implements Message {
        @Override
        public List<Press> verdicts() {
            return rulings.stream().map(Ruling::press).toList();
        }
    }

    private static final class Predicting implements Client {
        private final ClientNode node;
        private final Rules rules;
        private final Tolerance tolerance;
        private final int window;
        private final State state;
        private final List<Press> pressed = new ArrayList<>();
        private final List<Turn> waiting = new ArrayList<>();
        private final TreeMap<Long, State> predicted = new TreeMap<>();
        private long number;
        private long confirmed;
        private long newestTick;

        Predicting(ClientNode node, Rules rules, Tolerance tolerance, int window) {
            this.node = node;
            this.rules = rules;
            this.tolerance = tolerance;
            this.window = window;
            this.state = node.firstState();
            predicted.put(0L, state.copy());
        }

        @Override
        public void onPress(Press press) {
            if (waiting.size() < window) {
                pressed.add(press);
            } else {
                node.report().resolved(press, WINDOW_FULL);
            }
        }

        @Override
        public void onTick() {
            if (waiting.size() < window) {
                Turn turn = new Turn(++number, node.readControls(), List.copyOf(pressed));
                pressed.clear();
                waiting.add(turn);
                play(turn);
                node.report().madeInput(number, turn.controls(), state);
            } else {
                node.report().historyFull();
            }
            node.report().record(UNCONFIRMED, waiting.size());
            node.send(new Turns(List.copyOf(waiting), 4 + waiting.size() * rules.inputBytes()));
        }

        private void play(Turn turn) {
            for (Press press : turn.presses()) {
                Verdict verdict = node.simulation().run(press.command(), press.target(), state, turn.number());
                node.report().predicted(press, turn.number(), verdict.accepted(), verdict.accepted());
            }
            node.simulation().step(state, turn.controls(), turn.number());
            predicted.put(turn.number(), state.copy());
        }

        @Override
        public void onMessage(Message message) {
            Snapshot snapshot = (Snapshot) message;
            boolean fresh = snapshot.tick() > newestTick;
            node.report().snapshot(fresh);
            State actual = snapshot.players().get(node.player());
            if (!fresh || actual == null) {
                return;
            }
            for (Ruling ruling : snapshot.rulings()) {
                if (ruling.number() > confirmed) {
                    node.report().resolved(ruling.press(), ruling.verdict());
                }
            }
            newestTick = snapshot.tick();
            confirmed = snapshot.confirmed();
            waiting.removeIf(turn -> turn.number() <= confirmed);
            node.simulation().see(snapshot.players());
            reconcile(actual);
            predicted.headMap(confirmed).clear();
        }

        private void reconcile(State actual) {
            State expected = predicted.get(confirmed);
            if (tolerance.agree(expected, actual)) {
                node.report().confirmed(confirmed, expected, actual);
                return;
            }
            State shown = state.copy();
            Map<Long, State> history = new HashMap<>(predicted);
            state.copyFrom(actual);
            predicted.put(confirmed, actual);
            waiting.forEach(this::play);
            double moved = Field.POSITION.distance(shown, state);
            boolean snapped = moved > rules.snapDistance();
            node.report()
                    .corrected(new Correction(
                            confirmed, expected, actual, moved, waiting.size(), snapped, null, history::get));
        }

        @Override
        public State state() {
            return state;
        }

        @Override
        public long nextCommandTick() {
            return pressed.isEmpty() && waiting.size() < window ? number + 1 : -1;
        }
    }

    private static final class Judging implements Server {
        private static final int TICKS_PER_SNAPSHOT = 3;

        private final ServerNode node;
        private final Rules rules;
        private final long[] applied;
        private final List<List<Ruling>> owed = new ArrayList<>();
        private long tick;

        Judging(ServerNode node, Rules rules) {
            this.node = node;
            this.rules = rules;
            this.applied = new long[node.players()];
            for (int player = 0; player < node.players(); player++) {
                owed.add(new ArrayList<>());
            }
        }

        @Override
        public void onMessage(int player, Message message) {
            // The client has the verdict of every turn that it no longer sends.
            owed.get(player).removeIf(ruling -> ruling.number() < message.firstInput());
            for (Turn turn : ((Turns) message).turns()) {
                if (turn.number() > applied[player]) {
                    apply(player, turn);
                } else {
                    node.report(player).count(REPEATS);
                }
            }
        }

        private void apply(int player, Turn turn) {
            State state = node.world().state(player);
            for (Press press : turn.presses()) {
                Verdict verdict =
                        node.world().simulation(player).run(press.command(), press.target(), state, turn.number());
                node.report(player).judged(press, verdict, turn.number());
                owed.get(player).add(new Ruling(turn.number(), press, verdict));
            }
            node.world().simulation(player).step(state, turn.controls(), turn.number());
            node.report(player).applied(turn.number(), state);
            applied[player] = turn.number();
        }

        @Override
        public void onTick() {
            node.stepWorld(++tick);
            if (tick % TICKS_PER_SNAPSHOT == 0) {
                Crowd players = node.world().snapshot();
                for (int player = 0; player < node.players(); player++) {
                    List<Ruling> rulings = List.copyOf(owed.get(player));
                    int bytes = 8 + rules.snapshotBytes(players) + 5 * rulings.size();
                    node.send(player, new Snapshot(tick, applied[player], players, rulings, bytes));
                }
            }
        }
    }
}

package dev.lagbench.bridge.netcode;

import dev.lagbench.bridge.BadReply;
import dev.lagbench.bridge.Child;
import dev.lagbench.bridge.ChildSettings;
import dev.lagbench.bridge.Json;
import dev.lagbench.bridge.Program;
import dev.lagbench.game.Authority;
import dev.lagbench.game.Rules;
import dev.lagbench.game.Tolerance;
import dev.lagbench.game.Verdict;
import dev.lagbench.measure.Metric;
import dev.lagbench.netcode.parts.ReconciliationSettings;
import dev.lagbench.netcode.parts.Smoothing;
import dev.lagbench.node.Client;
import dev.lagbench.node.ClientNode;
import dev.lagbench.node.Netcode;
import dev.lagbench.node.NetcodeType;
import dev.lagbench.node.Peer;
import dev.lagbench.node.PeerNetcode;
import dev.lagbench.node.PeerNode;
import dev.lagbench.node.ReportKind;
import dev.lagbench.node.Server;
import dev.lagbench.node.ServerNetcode;
import dev.lagbench.node.ServerNode;
import dev.lagbench.node.Style;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Names;
import dev.lagbench.settings.Values;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;

/** A netcode model that a user's program plays. */
public final class ChildNetcode implements NetcodeType {
    /** The run that this thread is playing. Its first end begins it. */
    private static final ThreadLocal<ChildRun> MATCH = new ThreadLocal<>();

    private static final List<String> TAKEN_KEYS = List.of(
            "model", "source", "class", "classpath", "command", "folder", "tick_rate", "tolerance", "smoothing");

    private final Program program;
    private final String name;
    private final Declared declared;
    private final ChildSettings own;

    /** Starts the program, to ask what it declares. */
    public ChildNetcode(Program program) {
        this.program = program;
        Child child = program.child();
        this.name = child.hello(hello -> hello.get("name").text());
        this.declared = child.hello(Declared::new);
        this.own = child.hello(ChildNetcode::ownSettings);
        child.release();
    }

    private static ChildSettings ownSettings(Json hello) {
        for (String key : hello.get("settings").keys().keySet()) {
            if (Names.find(key, TAKEN_KEYS).isPresent()) {
                throw new BadReply("'" + key + "' is one of the bench's own keys under 'netcode'");
            }
        }
        return new ChildSettings(hello.get("settings"));
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean serverless() {
        return declared.peers;
    }

    @Override
    public List<String> presses() {
        return declared.presses;
    }

    @Override
    public List<String> events() {
        return declared.events;
    }

    @Override
    public Block settings(Rules rules) {
        Block block = own.block();
        if (declared.compares()) {
            block = block.and(List.of(ReconciliationSettings.tolerance(rules)));
        }
        return declared.makes(ReportKind.CORRECTED) ? block.and(List.of(Smoothing.setting(rules))) : block;
    }

    @Override
    public Set<ReportKind> reports() {
        return declared.reports();
    }

    @Override
    public Style style() {
        return declared.style;
    }

    @Override
    public boolean commandsRideInInputs() {
        return declared.commandsRideInInputs;
    }

    @Override
    public List<Verdict> refusals() {
        return declared.refusals;
    }

    @Override
    public List<Metric> ownMetrics() {
        return declared.ownMetrics();
    }

    @Override
    public Netcode create(Values values, Rules rules) {
        Setup setup = new Setup(
                declared,
                rules,
                out -> own.write(out, values),
                new Tolerance(rules, values.get(ReconciliationSettings.tolerance(rules))),
                new Smoothing(rules, values));
        return declared.peers ? new Peers(setup) : new Served(setup);
    }

    /** What is the same in every run. */
    record Setup(
            Declared declared,
            Rules rules,
            Consumer<JsonGenerator> settings,
            Tolerance tolerance,
            Smoothing smoothing) {
        void describe(JsonGenerator out) {
            out.writeNumberProperty("tick_rate", rules.tickRate())
                    .writeNumberProperty("state_bytes", rules.stateBytes())
                    .writeNumberProperty("input_bytes", rules.inputBytes());
            settings.accept(out);
        }
    }

    /** What an earlier run left in a process would make results depend on which thread played which run. */
    private void beginRun(Setup setup, Authority world) {
        Child child = program.child();
        while (!declared.reusable && !child.fresh()) {
            child.retire();
            child = program.child();
        }
        MATCH.set(new ChildRun(child, setup, world.state(0).copy()));
    }

    private final class Peers implements PeerNetcode {
        private final Setup setup;

        Peers(Setup setup) {
            this.setup = setup;
        }

        @Override
        public Peer peer(PeerNode node) {
            if (node.player() == 0) {
                beginRun(setup, node.world());
            }
            return new ChildPeer(MATCH.get(), node);
        }

        @Override
        public long settlingNanos() {
            return declared.settlingNanos.orElse(PeerNetcode.super.settlingNanos());
        }
    }

    private final class Served implements ServerNetcode {
        private final Setup setup;

        Served(Setup setup) {
            this.setup = setup;
        }

        @Override
        public Server server(ServerNode node) {
            beginRun(setup, node.world());
            return new ChildServer(MATCH.get(), node);
        }

        @Override
        public Client client(ClientNode node) {
            return new ChildClient(MATCH.get(), node);
        }

        @Override
        public Optional<Tolerance> agreement() {
            return declared.compares() ? Optional.of(setup.tolerance()) : Optional.empty();
        }

        @Override
        public long settlingNanos() {
            return declared.settlingNanos.orElse(ServerNetcode.super.settlingNanos());
        }
    }
}

package dev.lagbench.hunting;

import dev.lagbench.game.Controls;
import dev.lagbench.game.Input;
import dev.lagbench.game.Rules;
import dev.lagbench.game.State;
import dev.lagbench.game.Tolerance;
import dev.lagbench.game.Verdict;
import dev.lagbench.measure.Metric;
import dev.lagbench.netcode.parts.NumberedPress;
import dev.lagbench.netcode.parts.PressVerdict;
import dev.lagbench.netcode.parts.ReconciliationSettings;
import dev.lagbench.netcode.replay.ReplayModel;
import dev.lagbench.node.Client;
import dev.lagbench.node.ClientNode;
import dev.lagbench.node.Message;
import dev.lagbench.node.Netcode;
import dev.lagbench.node.NetcodeType;
import dev.lagbench.node.Press;
import dev.lagbench.node.ReportKind;
import dev.lagbench.node.Server;
import dev.lagbench.node.ServerNetcode;
import dev.lagbench.node.ServerNode;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Values;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A small netcode that resends every input until it is acknowledged. It is sound but for one bug. */
record Planted(Bug bug) implements NetcodeType {
    private static final NetcodeType LIKE = new ReplayModel();

    record Inputs(long firstInput, List<Controls> controls, List<NumberedPress> orders) implements Message {
        @Override
        public int bytes() {
            return 8 + 4 * controls.size();
        }

        @Override
        public int inputCount() {
            return controls.size();
        }

        @Override
        public List<Press> requests() {
            return NumberedPress.presses(orders);
        }
    }

    /** {@code changes} counts the times that the server has changed the player in a way that no client predicts. */
    record Snapshot(long number, long lastInput, State state, long changes, List<PressVerdict> rulings)
            implements Message {
        @Override
        public int bytes() {
            return 64;
        }

        @Override
        public List<Press> verdicts() {
            return PressVerdict.presses(rulings);
        }
    }

    @Override
    public String name() {
        return LIKE.name();
    }

    @Override
    public String help() {
        return bug.name();
    }

    @Override
    public Block settings(Rules rules) {
        return LIKE.settings(rules);
    }

    @Override
    public Set<ReportKind> reports() {
        return LIKE.reports();
    }

    @Override
    public boolean commandsRideInInputs() {
        return LIKE.commandsRideInInputs();
    }

    @Override
    public List<Verdict> refusals() {
        return LIKE.refusals();
    }

    @Override
    public List<Metric> ownMetrics() {
        return LIKE.ownMetrics();
    }

    @Override
    public Netcode create(Values values, Rules rules) {
        ReconciliationSettings settings = ReconciliationSettings.of(values, rules);
        Input sprint = rules.inputs().stream()
                .filter(input -> input.name().equals("sprint"))
                .findFirst()
                .orElseThrow();
        return new ServerNetcode() {
            @Override
            public Client client(ClientNode node) {
                return new PlantedClient(bug, node, settings);
            }

            @Override
            public Server server(ServerNode node) {
                return new PlantedServer(bug, node, settings, sprint);
            }

            @Override
            public Optional<Tolerance> agreement() {
                return Optional.of(settings.tolerance());
            }
        };
    }
}

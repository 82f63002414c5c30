package dev.lagbench.sim;

import dev.lagbench.game.CodeFailure;
import dev.lagbench.node.Client;
import dev.lagbench.node.ClientNode;
import dev.lagbench.node.Netcode;
import dev.lagbench.node.PeerNetcode;
import dev.lagbench.node.Server;
import dev.lagbench.node.ServerNetcode;
import dev.lagbench.node.ServerNode;
import dev.lagbench.scenario.ProgramModel;
import dev.lagbench.scenario.Scenario;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** What netcode does about a {@code disconnect}. Of its ends' answers, the last in this order holds. */
public enum SessionSupport {
    /** An end in Java that leaves {@code onSession} as it is. */
    IGNORED,
    HANDLED,
    /** An end for which a disconnect is an error. */
    REFUSED;

    /** An end that stands in for another, and has to ask it. */
    public interface Source {
        SessionSupport sessionSupport();
    }

    /** Makes the ends of a run, without playing it. */
    public static SessionSupport of(Scenario scenario) {
        if (scenario.model() instanceof ProgramModel) {
            return REFUSED;
        }
        List<Object> ends = new ArrayList<>();
        try {
            Netcode netcode = scenario.model().create(scenario.netcode(), scenario.rules());
            new Run(RunPlan.of(scenario, keeping(netcode, ends)), 1);
            return ends.stream()
                    .map(SessionSupport::ofEnd)
                    .max(Comparator.naturalOrder())
                    .orElseThrow();
        } catch (RuntimeException | Error thrown) {
            throw CodeFailure.of(thrown, SessionSupport.class);
        }
    }

    private static SessionSupport ofEnd(Object end) {
        if (end instanceof Source source) {
            return source.sessionSupport();
        }
        boolean own = Arrays.stream(end.getClass().getMethods())
                .anyMatch(method -> method.getName().equals("onSession")
                        && !method.getDeclaringClass().getPackage().equals(Server.class.getPackage()));
        return own ? HANDLED : IGNORED;
    }

    private static Netcode keeping(Netcode netcode, List<Object> ends) {
        if (netcode instanceof PeerNetcode peers) {
            return (PeerNetcode) node -> kept(peers.peer(node), ends);
        }
        return new ServerNetcode() {
            @Override
            public Client client(ClientNode node) {
                return kept(((ServerNetcode) netcode).client(node), ends);
            }

            @Override
            public Server server(ServerNode node) {
                return kept(((ServerNetcode) netcode).server(node), ends);
            }
        };
    }

    private static <T> T kept(T end, List<Object> ends) {
        ends.add(end);
        return end;
    }
}

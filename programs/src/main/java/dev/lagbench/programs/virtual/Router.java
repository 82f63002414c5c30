package dev.lagbench.programs.virtual;

import dev.lagbench.game.CodeFailure;
import dev.lagbench.link.config.Direction;
import dev.lagbench.link.config.Transport;
import dev.lagbench.programs.monitor.RunMonitor;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.IntFunction;

/** Decides where each datagram and connection goes. Only a client and the server can reach each other. */
final class Router {
    /** The ports that the server sees its clients on begin here. */
    private static final int FIRST_SOURCE = 32_768;

    private static final int MOST_FLOWS = 65_536 - FIRST_SOURCE;
    private static final int MOST_REFUSALS_LISTED = 10;
    private static final byte[] LOOPBACK = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, -1, 127, 0, 0, 1};

    /** A program's UDP port and the port that it sends to, or its number for a stream and zero. */
    private record End(int player, int own, int remote) {}

    /** A flow as one end has it, with the number and the address that the other end knows it by. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Route(Flow flow, int farNumber, byte[] farAddress) {}

    private final VirtualNetwork network;
    private final IntFunction<SteppedProgram> programs;
    private final Set<Integer> bound = new HashSet<>();
    private final Set<Integer> listening = new HashSet<>();
    private final Map<End, Route> routes = new HashMap<>();
    private final SortedSet<String> refused = new TreeSet<>();
    private int flows;

    Router(VirtualNetwork network, IntFunction<SteppedProgram> programs) {
        this.network = network;
        this.programs = programs;
    }

    /** The destinations that programs tried and could not reach. */
    SortedSet<String> refused() {
        return refused;
    }

    /** Takes what a program said at the network's present time. */
    void take(int player, Frame frame) {
        switch (frame.kind()) {
            case BIND, UNBIND -> note(player, bound, frame.a(), frame.kind() == Frame.Kind.BIND);
            case LISTEN, UNLISTEN -> note(player, listening, frame.a(), frame.kind() == Frame.Kind.LISTEN);
            case DATAGRAM -> datagram(player, frame);
            case CONNECT -> connect(player, frame);
            case WRITE, SHUTDOWN, RESET -> stream(player, frame);
            case LOOKUP -> refuse(frame.text());
            default -> throw new IllegalStateException("a program cannot say " + frame.kind());
        }
    }

    private static void note(int player, Set<Integer> serverPorts, int port, boolean open) {
        if (player != RunMonitor.SERVER) {
            return;
        }
        if (open) {
            serverPorts.add(port);
        } else {
            serverPorts.remove(port);
        }
    }

    private void datagram(int player, Frame frame) {
        byte[] address = Arrays.copyOf(frame.payload(), Frame.ADDRESS_BYTES);
        End end = new End(player, frame.a(), frame.b());
        boolean local = isLocal(address);
        if (local && player != RunMonitor.SERVER && bound.contains(frame.b()) && !routes.containsKey(end)) {
            Flow flow = open(player, Transport.UDP, frame.b());
            routes.put(end, new Route(flow, flow.source, LOOPBACK));
            // The answer has to come from the address that the client dialled.
            routes.put(new End(RunMonitor.SERVER, frame.b(), flow.source), new Route(flow, frame.a(), address));
        }
        Route route = local ? routes.get(end) : null;
        if (route == null) {
            refuse(describe(address, frame.b()));
            return;
        }
        byte[] payload = frame.payload();
        System.arraycopy(route.farAddress, 0, payload, 0, Frame.ADDRESS_BYTES);
        Flow flow = route.flow;
        Frame arriving = player == RunMonitor.SERVER
                ? new Frame(Frame.Kind.DATAGRAM, route.farNumber, flow.serverPort, 0, payload)
                : new Frame(Frame.Kind.DATAGRAM, flow.serverPort, flow.source, 0, payload);
        flow.send(directionFrom(player), payload.length - Frame.ADDRESS_BYTES, arriving);
    }

    private void connect(int player, Frame frame) {
        if (player == RunMonitor.SERVER || !isLocal(frame.payload()) || !listening.contains(frame.b())) {
            refuse(describe(frame.payload(), frame.b()));
            long at = network.now() + VirtualNetwork.LONGEST_LOOKAHEAD;
            programs.apply(player).deliver(new Frame(Frame.Kind.RESET, frame.a(), 0, at, Frame.EMPTY), 0, frame.a());
            return;
        }
        Flow flow = open(player, Transport.TCP, frame.b());
        // A program numbers its own streams from 1, so the server's take the negative of their source.
        int accepted = -flow.source;
        routes.put(new End(player, frame.a(), 0), new Route(flow, accepted, LOOPBACK));
        routes.put(new End(RunMonitor.SERVER, accepted, 0), new Route(flow, frame.a(), LOOPBACK));
        Frame connected = new Frame(Frame.Kind.CONNECTED, frame.a(), 0, 0, Frame.EMPTY);
        Frame accept = new Frame(Frame.Kind.ACCEPT, accepted, frame.b(), 0, Frame.EMPTY);
        Flow.Message answer = new Flow.Message(0, connected, () -> flow.send(Direction.UP, 0, accept));
        flow.send(Direction.UP, new Flow.Message(0, null, () -> flow.send(Direction.DOWN, answer)));
    }

    private void stream(int player, Frame frame) {
        End end = new End(player, frame.a(), 0);
        Route route = frame.kind() == Frame.Kind.RESET ? routes.remove(end) : routes.get(end);
        if (route != null) {
            Frame arriving = new Frame(frame.kind(), route.farNumber, 0, 0, frame.payload());
            route.flow.send(directionFrom(player), frame.payload().length, arriving);
        }
    }

    private Flow open(int player, Transport transport, int serverPort) {
        if (flows == MOST_FLOWS) {
            throw new CodeFailure("the clients opened more than " + MOST_FLOWS + " connections in one run");
        }
        return new Flow(network, player, transport, FIRST_SOURCE + flows++, serverPort);
    }

    private static Direction directionFrom(int player) {
        return player == RunMonitor.SERVER ? Direction.DOWN : Direction.UP;
    }

    private void refuse(String destination) {
        if (refused.size() < MOST_REFUSALS_LISTED) {
            refused.add(destination);
        }
    }

    private static boolean isLocal(byte[] address) {
        return parse(address).isLoopbackAddress() || parse(address).isAnyLocalAddress();
    }

    private static String describe(byte[] address, int port) {
        return parse(address).getHostAddress() + " port " + port;
    }

    private static InetAddress parse(byte[] address) {
        try {
            return InetAddress.getByAddress(address);
        } catch (UnknownHostException wrongLength) {
            throw new IllegalStateException(wrongLength);
        }
    }
}

package dev.lagbench.link;

import dev.lagbench.chance.Chance;

/** A connection between two ends: a pipe each way, by the network's transport. */
public final class Link {
    /** Among the faults that a listener hears of: a TCP stream was full, and refused a message. */
    public static final String FILLED = TcpConnection.BUFFERS_FULL;

    private final Pipe up;
    private final Pipe down;

    /** Opens both directions. The player's own stream of chance is split and never drawn from. */
    public Link(
            Network network,
            Disruptions disruptions,
            Chance player,
            TrafficListener upListener,
            TrafficListener downListener) {
        Chance chance = player.split("link");
        Wire upWire = new Wire(network, Direction.UP, disruptions, chance, upListener::faultMet);
        Wire downWire = new Wire(network, Direction.DOWN, disruptions, chance, downListener::faultMet);
        Transport transport = network.transport();
        Channel upChannel = new Channel(Direction.UP, transport, upWire, upListener);
        Channel downChannel = new Channel(Direction.DOWN, transport, downWire, downListener);
        if (transport == Transport.UDP) {
            up = upChannel;
            down = downChannel;
        } else {
            TcpConnection connection = new TcpConnection(network, upChannel, downChannel);
            up = connection.pipe(Direction.UP);
            down = connection.pipe(Direction.DOWN);
        }
    }

    public Pipe up() {
        return up;
    }

    public Pipe down() {
        return down;
    }
}

package dev.lagbench.link;

import dev.lagbench.chance.Chance;
import dev.lagbench.link.config.Direction;
import dev.lagbench.link.config.Network;
import dev.lagbench.link.config.Transport;
import dev.lagbench.link.path.LinkTimeline;
import dev.lagbench.link.path.Wire;
import dev.lagbench.link.pipe.DatagramPipe;
import dev.lagbench.link.pipe.Pipe;
import dev.lagbench.link.pipe.TrafficListener;
import dev.lagbench.link.tcp.TcpConnection;

/** A connection between two ends: a pipe each way, by the network's transport. */
public final class Link {
    /** Among the faults that a listener hears of: a TCP stream was full, and refused a message. */
    public static final String FILLED = TcpConnection.BUFFERS_FULL;

    private final Pipe up;
    private final Pipe down;

    /** Opens both directions. The player's own stream of chance is split and never drawn from. */
    public Link(
            Network network,
            LinkTimeline timeline,
            Chance player,
            TrafficListener upListener,
            TrafficListener downListener) {
        Chance chance = player.split("link");
        Wire upWire = new Wire(network, Direction.UP, timeline, chance, upListener::faultMet);
        Wire downWire = new Wire(network, Direction.DOWN, timeline, chance, downListener::faultMet);
        Transport transport = network.transport();
        DatagramPipe upChannel = new DatagramPipe(Direction.UP, transport, upWire, upListener);
        DatagramPipe downChannel = new DatagramPipe(Direction.DOWN, transport, downWire, downListener);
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

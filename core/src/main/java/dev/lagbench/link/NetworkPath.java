package dev.lagbench.link;

import dev.lagbench.chance.Chance;
import dev.lagbench.link.config.Direction;
import dev.lagbench.link.config.Network;
import dev.lagbench.link.config.Transport;
import dev.lagbench.link.path.LinkTimeline;
import dev.lagbench.link.path.Wire;
import dev.lagbench.link.pipe.DatagramPipe;
import dev.lagbench.link.pipe.TrafficListener;
import dev.lagbench.link.tcp.TcpConnection;

/**
 * The way between one player and the far end, below any transport. Links that are opened over one path share its
 * bandwidth, its stalls and its outages. Times must not fall from call to call, on any of them.
 */
public final class NetworkPath {
    private final Network network;
    private final Wire upWire;
    private final Wire downWire;
    private final TrafficListener upListener;
    private final TrafficListener downListener;

    /** The player's own stream of chance is split and never drawn from. */
    public NetworkPath(
            Network network,
            LinkTimeline timeline,
            Chance player,
            TrafficListener upListener,
            TrafficListener downListener) {
        Chance chance = player.split("link");
        this.network = network;
        this.upWire = new Wire(network, Direction.UP, timeline, chance, upListener::faultMet);
        this.downWire = new Wire(network, Direction.DOWN, timeline, chance, downListener::faultMet);
        this.upListener = upListener;
        this.downListener = downListener;
    }

    public Link open(Transport transport) {
        DatagramPipe up = new DatagramPipe(Direction.UP, transport, upWire, upListener);
        DatagramPipe down = new DatagramPipe(Direction.DOWN, transport, downWire, downListener);
        if (transport == Transport.UDP) {
            return new Link(up, down);
        }
        TcpConnection connection = new TcpConnection(network, up, down);
        return new Link(connection.pipe(Direction.UP), connection.pipe(Direction.DOWN));
    }
}

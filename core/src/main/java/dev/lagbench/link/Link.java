package dev.lagbench.link;

import dev.lagbench.chance.Chance;
import dev.lagbench.measure.Meter;
import dev.lagbench.time.Clock;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One player's connection during one run. */
public final class Link {
    /** Among the names of what touched a packet: a TCP stream was full, and refused a message. */
    public static final String FILLED = "tcp buffers";

    private final Pipe up;
    private final Pipe down;

    /**
     * Opens both directions.
     *
     * @param player the player's own stream, which is split and never drawn from
     * @param clock for a transport's timers; datagrams need none
     * @param meter takes {@code Metrics.UP} and {@code Metrics.DOWN}
     * @param touched gains the name of each fault and timeline entry that meets a packet
     */
    public Link(
            Network network,
            Disruptions disruptions,
            Chance player,
            Clock clock,
            Meter meter,
            Set<String> touched,
            PacketListener listener) {
        this(network, disruptions, player, clock, meter, null, touched, listener);
    }

    /**
     * Opens a link that may end at a peer.
     *
     * @param peer that peer's meter. A transport's acks are packets that the peer sends, so they count as its way up.
     */
    public Link(
            Network network,
            Disruptions disruptions,
            Chance player,
            Clock clock,
            Meter meter,
            @Nullable Meter peer,
            Set<String> touched,
            PacketListener listener) {
        Chance chance = player.split("link");
        Wire upWire = new Wire(network, Direction.UP, disruptions, chance, touched);
        Wire downWire = new Wire(network, Direction.DOWN, disruptions, chance, touched);
        Transport transport = network.transport();
        PacketListener heard = transport == Transport.UDP ? listener : TcpConnection.UNHEARD;
        Channel upChannel = new Channel(Direction.UP, transport, upWire, disruptions.playEnd(), meter, heard);
        Channel downChannel = peer == null
                ? new Channel(Direction.DOWN, transport, downWire, disruptions.playEnd(), meter, heard)
                : new Channel(Direction.UP, transport, downWire, disruptions.playEnd(), peer, heard);
        if (transport == Transport.UDP) {
            up = upChannel;
            down = downChannel;
        } else {
            TcpConnection connection = new TcpConnection(network, upChannel, downChannel, meter, touched, listener);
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

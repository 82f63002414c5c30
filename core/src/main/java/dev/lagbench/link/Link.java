package dev.lagbench.link;

import dev.lagbench.chance.Chance;
import dev.lagbench.measure.Meter;
import dev.lagbench.time.Clock;
import java.util.Set;

/** One player's connection during one run. */
public final class Link {
    private final Channel up;
    private final Channel down;

    /**
     * Opens both directions.
     *
     * @param player the player's own stream, which is split and never drawn from
     * @param clock for a transport's timers; datagrams need none
     * @param meter takes {@link Metrics#UP} and {@link Metrics#DOWN}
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
        Chance chance = player.split("link");
        Wire upWire = new Wire(network, Direction.UP, disruptions, chance, touched);
        Wire downWire = new Wire(network, Direction.DOWN, disruptions, chance, touched);
        up = new Channel(Direction.UP, upWire, disruptions.playEnd(), meter, listener);
        down = new Channel(Direction.DOWN, downWire, disruptions.playEnd(), meter, listener);
    }

    public Channel up() {
        return up;
    }

    public Channel down() {
        return down;
    }
}

package dev.lagbench.programs.monitor;

import dev.lagbench.chance.Chance;
import dev.lagbench.link.Link;
import dev.lagbench.link.NetworkPath;
import dev.lagbench.link.config.Direction;
import dev.lagbench.link.config.Network;
import dev.lagbench.link.config.Transport;
import dev.lagbench.link.path.FaultWindow;
import dev.lagbench.link.path.LossReason;
import dev.lagbench.link.pipe.Packet;
import dev.lagbench.link.pipe.Tap;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.observe.Downtime;
import dev.lagbench.observe.IncidentListener;
import dev.lagbench.observe.LinkObserver;
import dev.lagbench.observe.RunContext;
import dev.lagbench.observe.TrafficCounter;
import dev.lagbench.results.DowntimeCause;
import dev.lagbench.results.Meter;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenario.TimelineSettings;
import dev.lagbench.scenario.TraceOffsets;
import dev.lagbench.sim.Run;
import dev.lagbench.sim.script.Timeline;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One player's links, and all that is measured on them. */
public final class PlayerMonitor {
    /** A client that sent fewer messages than this may have nothing more to say. */
    private static final int TALKATIVE = 8;

    final Meter meter;
    final LinkObserver observer;
    final RecentTrouble trouble;
    final PacketLog packets;
    private final RunContext context;
    private final Network network;

    private final NetworkPath path;
    private long sentUp;
    private final Map<Direction, Long> inStreams = new EnumMap<>(Direction.class);

    /** The watched metrics that this player's client has fed during play. */
    final Set<Metric> seen = new HashSet<>();

    private final Set<Direction> resumed = EnumSet.noneOf(Direction.class);

    /** {@code player} is from 0, and {@code member} is their place in their group. */
    PlayerMonitor(RunMonitor run, int player, Scenario.Group group, int member, Meter meter) {
        Scenario scenario = run.scenario;
        this.context = run.context;
        this.meter = meter;
        this.network =
                group.network().startingAt(TraceOffsets.of(scenario.seed(), context.run(), member, group.count()));
        Chance chance = Run.chanceOf(Chance.of(scenario.seed(), context.run()), player);
        Timeline timeline = new Timeline(scenario, player, group.name(), chance, context.clearAt());
        this.path = new NetworkPath(
                network,
                timeline.disruptions(),
                chance,
                new TrafficCounter(meter, Metrics.UP, context.playEnd(), run.touched, (message, why) -> {}),
                new TrafficCounter(meter, Metrics.DOWN, context.playEnd(), run.touched, (message, why) -> {}));
        this.trouble = new RecentTrouble(network.roundTripNanos(), context.playEnd());
        this.packets =
                new PacketLog(player + 1, context.playEnd(), Math.max(3, RunMonitor.PIECES / scenario.players()));
        this.observer = new LinkObserver(context, player, meter, new IncidentListener() {
            @Override
            public void couldNotPlay(Downtime.Span span, long now) {
                run.couldNotPlay(player, span);
            }
        });
        observer.downtime().allowFor(network.roundTripNanos());
    }

    public Network network() {
        return network;
    }

    /** A link for one more UDP flow or TCP connection. They all share this player's path. */
    public Link open(Transport transport) {
        Link link = path.open(transport);
        link.up().tap(new Listening(Direction.UP, transport));
        link.down().tap(new Listening(Direction.DOWN, transport));
        return link;
    }

    /** This player's machine, or the server, stands still from now until the given time. */
    void frozen(DowntimeCause cause, boolean frozen, long until) {
        long now = context.clock().now();
        observer.downtime().set(cause, frozen);
        if (frozen) {
            trouble.met(new RecentTrouble.Met(Trouble.FREEZE, now, until), now);
            packets.hitch(
                    cause == DowntimeCause.FROZEN ? TimelineSettings.FREEZE : TimelineSettings.SERVER_FREEZE,
                    now,
                    until);
        }
    }

    /** Who has had nothing through to the other end since play ended, or empty where both have. */
    Optional<String> silentEnd() {
        if (!resumed.contains(Direction.DOWN)) {
            return Optional.of("nothing from the server reached this player");
        }
        return sentUp >= TALKATIVE && !resumed.contains(Direction.UP)
                ? Optional.of("nothing from this player reached the server")
                : Optional.empty();
    }

    /** Whether TCP is still trying to deliver something in a direction that has yet to resume. */
    boolean retrying() {
        return Stream.of(Direction.values())
                .anyMatch(way -> inStreams.getOrDefault(way, 0L) > 0 && !resumed.contains(way));
    }

    /** Hears one pipe. A datagram's arrival is known as it is sent; a stream tells of its own. */
    private final class Listening implements Tap {
        private final Direction direction;
        private final boolean datagrams;
        private long troubledAt = Long.MIN_VALUE;
        private String latestTrouble = "";

        Listening(Direction direction, Transport transport) {
            this.direction = direction;
            this.datagrams = transport == Transport.UDP;
        }

        @Override
        public void carried(Packet packet, @Nullable LossReason lost, @Nullable FaultWindow window) {
            long sentAt = packet.sentAt();
            Trouble met = window != null ? Trouble.of(window) : lost != null ? Trouble.LOSS : Trouble.NOTHING;
            if (met != Trouble.NOTHING) {
                note(met, window, sentAt);
            }
            if (!datagrams) {
                if (lost != null) {
                    packets.lostSegment(direction == Direction.UP, sentAt);
                }
                return;
            }
            sent(sentAt);
            String fate = met == Trouble.LOSS ? "lost" : met == Trouble.NOTHING ? "" : "met " + met.words();
            packets.add(
                    direction == Direction.UP,
                    packet.payloadBytes(),
                    sentAt,
                    lost == null ? packet.arrivesAt() : null,
                    fate);
            if (lost == null) {
                context.clock().at(Math.max(context.clock().now(), packet.arrivesAt()), () -> arrived(sentAt));
            }
        }

        private void note(Trouble met, @Nullable FaultWindow window, long sentAt) {
            troubledAt = sentAt;
            latestTrouble = met.words();
            if (window == null) {
                trouble.met(new RecentTrouble.Met(met, sentAt, sentAt), sentAt);
            } else {
                trouble.met(new RecentTrouble.Met(met, window.start(), window.end()), sentAt);
                packets.hitch(window.kind().name().toLowerCase(Locale.ROOT), window.start(), window.end());
            }
        }

        @Override
        public void overflowed(Packet packet) {}

        @Override
        public void written(Packet message) {
            // A handshake or a close is no sign that the game is playing.
            if (message.payloadBytes() > 0) {
                inStreams.merge(direction, 1L, Long::sum);
                sent(message.sentAt());
            }
        }

        @Override
        public void delivered(Packet message) {
            if (message.payloadBytes() > 0) {
                inStreams.merge(direction, -1L, Long::sum);
                arrived(message.sentAt());
                String fate = troubledAt >= message.sentAt() ? "on its way during " + latestTrouble : "";
                packets.add(
                        direction == Direction.UP, message.payloadBytes(), message.sentAt(), message.arrivesAt(), fate);
            }
        }

        private void sent(long at) {
            sentUp += direction == Direction.UP ? 1 : 0;
            observer.sent(direction, at);
        }

        private void arrived(long sentAt) {
            observer.arrived(direction, sentAt);
            if (sentAt >= context.playEnd()) {
                resumed.add(direction);
            }
        }
    }
}

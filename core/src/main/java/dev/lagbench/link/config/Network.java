package dev.lagbench.link.config;

import dev.lagbench.link.trace.TraceFile;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Range;
import dev.lagbench.settings.Type;
import dev.lagbench.settings.Values;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The settings of a link, for each direction. Immutable. */
public final class Network {
    /** No key given: no delay and no fault, and no change to a network that it is laid over. */
    public static final Network NONE = new Network(Values.NONE, Values.NONE);

    /** A whole network. It is written with its defaults filled in. */
    public static final Type<Network> TYPE = new NetworkType(true);

    /**
     * Keys to lay over a whole network, as a timeline entry has. Only those given are written, since a default would
     * hide what lies below. Validate the result of laying it over, with {@link #TYPE}.
     */
    public static final Type<Network> PARTIAL = new NetworkType(false);

    /** Every key, for the reference. */
    public static final Block BLOCK = NetworkType.BLOCK;

    private final Values up;
    private final Values down;
    private final double place;

    // The keys of Transport, for the end that sends each way.
    private final Values upConnection;
    private final Values downConnection;

    Network(Values up, Values down) {
        this(up, down, Values.NONE, Values.NONE);
    }

    Network(Values up, Values down, Values upConnection, Values downConnection) {
        this(up, down, upConnection, downConnection, 0);
    }

    private Network(Values up, Values down, Values upConnection, Values downConnection, double place) {
        this.upConnection = upConnection;
        this.downConnection = downConnection;
        this.place = place;
        this.up = up;
        this.down = down;
    }

    /** The same network for a player who starts any recording at this share of its length. */
    public Network startingAt(double start) {
        return new Network(up, down, upConnection, downConnection, start);
    }

    public double place() {
        return place;
    }

    /** What a recording supplies to one direction, if anything. */
    public Optional<TraceSettings> trace(Direction direction) {
        return Optional.ofNullable(TraceSettings.of(values(direction), direction));
    }

    /** The recordings that it plays. */
    public Stream<TraceFile> recordings() {
        return Stream.of(up, down).flatMap(keys -> TraceKeys.file(keys).stream());
    }

    /** How often each stall and outage comes round; once where both directions share it. */
    public Stream<Range> periods() {
        return Stream.of(NetworkKeys.STALL, NetworkKeys.OUTAGE)
                .flatMap(key -> Stream.of(up.get(key), down.get(key)).distinct())
                .filter(fault -> !fault.isOff())
                .map(PeriodicFault::every);
    }

    public Values values(Direction direction) {
        return direction == Direction.UP ? up : down;
    }

    Values connection(Direction direction) {
        return direction == Direction.UP ? upConnection : downConnection;
    }

    public Transport transport() {
        return upConnection.get(Transport.KEY);
    }

    /** Whether either end uses Nagle's algorithm. */
    public boolean nagle() {
        return nagle(Direction.UP) || nagle(Direction.DOWN);
    }

    public boolean nagle(Direction direction) {
        return connection(direction).get(Transport.NAGLE);
    }

    /** Whether it gives a key that cannot change while a connection lasts. */
    public boolean setsTransport() {
        return !upConnection.isEmpty() || !downConnection.isEmpty();
    }

    public Conditions conditions(Direction direction) {
        return Conditions.of(values(direction), direction);
    }

    /** The trip one way as set, before jitter and faults. */
    public long delayNanos(Direction direction) {
        return conditions(direction).delayNanos();
    }

    /** The round trip as set, before jitter and faults. */
    public long roundTripNanos() {
        return delayNanos(Direction.UP) + delayNanos(Direction.DOWN);
    }

    /** The keys of the faults that are on in either direction, as a link names them when they meet a packet. */
    public Set<String> faults() {
        Set<String> faults = new LinkedHashSet<>();
        for (Direction direction : Direction.values()) {
            faults.addAll(conditions(direction).faults().keySet());
        }
        if (nagle()) {
            faults.add(Transport.NAGLE.name());
        }
        return faults;
    }

    /** One direction as set, such as "delay 75ms, jitter 20ms, loss 2%". */
    public String describe(Direction direction) {
        String over = transport() == Transport.UDP ? "" : nagle(direction) ? "tcp with nagle, " : "tcp, ";
        return over + conditions(direction).describe();
    }
}

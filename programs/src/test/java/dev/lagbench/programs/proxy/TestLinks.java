package dev.lagbench.programs.proxy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.chance.Chance;
import dev.lagbench.link.Link;
import dev.lagbench.link.NetworkPath;
import dev.lagbench.link.config.Direction;
import dev.lagbench.link.config.Network;
import dev.lagbench.link.config.Transport;
import dev.lagbench.link.path.FaultWindow;
import dev.lagbench.link.path.LinkTimeline;
import dev.lagbench.link.path.LossReason;
import dev.lagbench.link.pipe.Packet;
import dev.lagbench.link.pipe.Tap;
import dev.lagbench.measure.Metrics;
import dev.lagbench.observe.TrafficCounter;
import dev.lagbench.results.Meter;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Origin;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Tree;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Links over one shared path, which let a test wait for what the proxy has sent. */
public final class TestLinks implements LinkSource {
    final Set<String> touched = ConcurrentHashMap.newKeySet();
    final Semaphore carried = new Semaphore(0);
    final BlockingQueue<Packet> written = new LinkedBlockingQueue<>();
    final AtomicInteger opened = new AtomicInteger();
    final AtomicInteger answers = new AtomicInteger();
    final Semaphore delaysAsked = new Semaphore(0);
    volatile long plainDelay;

    private final NetworkPath path;
    private final Watcher up = new Watcher();
    private final Watcher down = new Watcher();

    /** The network is plain keys, as in "delay: 20ms, loss: 5%". */
    TestLinks(String network, long seed) {
        path = new NetworkPath(
                read(network),
                LinkTimeline.none(Nanos.NEVER, Nanos.NEVER),
                Chance.of(seed, 1),
                counter(Metrics.UP),
                counter(Metrics.DOWN));
    }

    private TrafficCounter counter(Metrics.Traffic way) {
        return new TrafficCounter(new Meter(), way, Nanos.NEVER, touched, (message, why) -> {});
    }

    public static Network read(String keys) {
        Origin here = Origin.of("test");
        List<Tree.Entry> entries = Arrays.stream(keys.split(", "))
                .map(pair -> pair.split(": ", 2))
                .map(pair -> new Tree.Entry(pair[0], here, new Tree.Text(pair[1], here)))
                .toList();
        Reading reading = new Reading(60);
        Network network = Network.TYPE.read(new Tree.Keys(entries, here), reading);
        assertThat(reading.problems()).isEmpty();
        return network;
    }

    @Override
    public Link open(Transport transport) {
        opened.incrementAndGet();
        Link link = path.open(transport);
        link.up().tap(up);
        link.down().tap(down);
        return link;
    }

    @Override
    public long delayNanos(Direction direction) {
        long delay = plainDelay;
        delaysAsked.release();
        return delay;
    }

    @Override
    public void answered() {
        answers.incrementAndGet();
    }

    private final class Watcher implements Tap {
        private long lastSent = Long.MIN_VALUE;

        @Override
        public void carried(Packet packet, @Nullable LossReason lost, @Nullable FaultWindow met) {
            assertThat(packet.sentAt()).as("times on a shared path").isGreaterThanOrEqualTo(lastSent);
            lastSent = packet.sentAt();
            carried.release();
        }

        @Override
        public void written(Packet message) {
            written.add(message);
        }

        @Override
        public void overflowed(Packet packet) {}

        @Override
        public void delivered(Packet message) {}
    }
}

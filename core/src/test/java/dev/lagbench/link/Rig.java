package dev.lagbench.link;

import static dev.lagbench.settings.Nanos.MILLI;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.chance.Chance;
import dev.lagbench.link.path.LinkTimeline;
import dev.lagbench.link.path.LossReason;
import dev.lagbench.link.pipe.Packet;
import dev.lagbench.link.pipe.Pipe;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.observe.TrafficCounter;
import dev.lagbench.results.Catalog;
import dev.lagbench.results.Distribution;
import dev.lagbench.results.Meter;
import dev.lagbench.schedule.Schedule;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Range;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A link with a steady sender on it. Times are in milliseconds. */
public final class Rig {
    public final Meter meter = new Meter();
    public final Set<String> touched = new HashSet<>();
    public final Map<Packet, LossReason> lost = new LinkedHashMap<>();
    public final List<Packet> sent = new ArrayList<>();
    public final List<Packet> received = new ArrayList<>();
    public final Link link;

    public Rig(String network) {
        this(network, LinkTimeline.none(Nanos.NEVER, Nanos.NEVER));
    }

    public Rig(String network, LinkTimeline disruptions) {
        long playEnd = disruptions.entriesUntil();
        link = new NetworkPath(
                        Networks.of(network),
                        disruptions,
                        Chance.of(1, 1),
                        new TrafficCounter(meter, Metrics.UP, playEnd, touched, lost::put),
                        new TrafficCounter(meter, Metrics.DOWN, playEnd, touched, lost::put))
                .open(Networks.of(network).transport());
    }

    public static LinkTimeline.Entry entry(String name, long at, long length) {
        return new LinkTimeline.Entry(
                name, new Schedule(at * MILLI, null, Range.exactly(length * MILLI)), Chance.of(1, 1));
    }

    public Rig stream(long from, long until, long gap) {
        return stream(link.up(), from, until, gap);
    }

    /** Sends 12 bytes at each step, and in the end takes all that is on its way. */
    public Rig stream(Pipe channel, long from, long until, long gap) {
        for (long now = from * MILLI; now < until * MILLI; now += gap * MILLI) {
            Packet packet = new Packet(12);
            sent.add(packet);
            channel.send(packet, now);
            receive(channel, now);
        }
        receive(channel, Nanos.NEVER);
        assertThat(channel.audit()).isEmpty();
        return this;
    }

    private void receive(Pipe channel, long now) {
        for (Packet packet = channel.poll(now); packet != null; packet = channel.poll(now)) {
            received.add(packet);
        }
    }

    public long count(Metric.Counter counter) {
        return meter.of(counter).value();
    }

    public double rate(Metric.Counter counter) {
        return (double) count(counter) / count(Metrics.UP.packets());
    }

    public Distribution delays() {
        return meter.toTally(new Catalog(Metrics.UP.all()), 1).distribution("delay.up");
    }

    /** Each packet's trip in the order sent, with -1 for one that was lost. */
    public double[] trips() {
        return sent.stream()
                .mapToDouble(packet -> lost.containsKey(packet) ? -1 : (packet.arrivesAt() - packet.sentAt()) / 1e6)
                .toArray();
    }
}

import dev.lagbench.chance.Chance;
import dev.lagbench.link.Link;
import dev.lagbench.link.NetworkPath;
import dev.lagbench.link.config.Network;
import dev.lagbench.link.path.LinkTimeline;
import dev.lagbench.link.pipe.Packet;
import dev.lagbench.link.pipe.Pipe;
import dev.lagbench.measure.Metrics;
import dev.lagbench.observe.TrafficCounter;
import dev.lagbench.results.Meter;
import dev.lagbench.scenarios.load.Scenarios;
import dev.lagbench.settings.Nanos;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;

/** The same messages as ns3.cc sends, over Lagbench's tcp, with the same arguments and output. */
final class Delays {
    private static final int MESSAGE_BYTES = 32;
    private static final long WARM_UP = 4 * Nanos.SECOND;

    private Delays() {}

    public static void main(String[] args) {
        long gap = Math.round(Double.parseDouble(args[0]) * Nanos.MILLI);
        long until = Long.parseLong(args[3]) * Nanos.SECOND;
        Pipe up = link(args[1], args[2].equals("1")).up();
        List<Packet> sent = new ArrayList<>();
        for (long now = -WARM_UP; now < until; now += gap) {
            Packet packet = new Packet(MESSAGE_BYTES);
            sent.add(packet);
            up.send(packet, now);
        }
        sent.forEach(packet -> up.poll(Nanos.NEVER));
        double[] delays = sent.stream()
                .filter(packet -> packet.sentAt() >= 0)
                .mapToDouble(packet -> (double) (packet.arrivesAt() - packet.sentAt()) / Nanos.MILLI)
                .sorted()
                .toArray();
        System.out.printf(Locale.ROOT, "%.1f", Arrays.stream(delays).average().orElseThrow());
        for (double share : new double[] {0.5, 0.9, 0.95, 0.99}) {
            System.out.printf(Locale.ROOT, " %.0f", delays[(int) (share * delays.length)]);
        }
        System.out.println();
    }

    private static Link link(String lossPercent, boolean nagle) {
        String yaml = "network: { transport: tcp, latency: 100ms, loss: " + lossPercent + "%, nagle: " + nagle + " }";
        Network network = Scenarios.parse(yaml).scenario().groups().get(0).network();
        LinkTimeline none = LinkTimeline.none(Nanos.NEVER, Nanos.NEVER);
        TrafficCounter unread = new TrafficCounter(new Meter(), Metrics.UP, 0, new HashSet<>(), (lost, why) -> {});
        return new NetworkPath(network, none, Chance.of(1, 1), unread, unread).open(network.transport());
    }
}

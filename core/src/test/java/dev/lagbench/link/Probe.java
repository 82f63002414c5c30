package dev.lagbench.link;

import dev.lagbench.chance.Chance;
import dev.lagbench.link.config.Direction;
import dev.lagbench.link.config.Network;
import dev.lagbench.link.path.Fate;
import dev.lagbench.link.path.FaultWindow;
import dev.lagbench.link.path.LinkTimeline;
import dev.lagbench.link.path.LossReason;
import dev.lagbench.link.path.Wire;
import dev.lagbench.settings.Nanos;
import java.util.ArrayList;
import java.util.List;

/** The fates of evenly spaced packets on the way up, below any transport. Times are in milliseconds. */
public record Probe(List<Sample> fates) {
    /** One packet. The trip of one that was lost is -1. */
    public record Sample(double sent, double trip, LossReason loss, FaultWindow met) {}

    public static Probe of(String network, int packets, double gap, int bytes) {
        return of(Networks.of(network), LinkTimeline.none(Nanos.NEVER, Nanos.NEVER), 1, packets, gap, bytes);
    }

    public static Probe of(Network network, LinkTimeline disruptions, int run, int packets, double gap, int bytes) {
        Wire wire = new Wire(network, Direction.UP, disruptions, Chance.of(1, run), fault -> {});
        List<Sample> fates = new ArrayList<>();
        for (int i = 0; i < packets; i++) {
            long now = Math.round(i * gap * Nanos.MILLI);
            Fate fate = wire.carry(now, bytes);
            double trip = fate.loss() == null ? (fate.arrivesAt() - now) / 1e6 : -1;
            fates.add(new Sample(now / 1e6, trip, fate.loss(), fate.window()));
        }
        return new Probe(fates);
    }

    /** With null, the share that arrived. */
    public double share(LossReason loss) {
        return (double) fates.stream().filter(fate -> fate.loss() == loss).count() / fates.size();
    }

    /** In the order sent, with -1 for a packet that was lost. */
    public double[] trips() {
        return fates.stream().mapToDouble(Sample::trip).toArray();
    }

    public double quantile(double share) {
        double[] sorted = fates.stream()
                .mapToDouble(Sample::trip)
                .filter(trip -> trip >= 0)
                .sorted()
                .toArray();
        return sorted[(int) (share * (sorted.length - 1))];
    }

    /** How many packets are lost in a row, on average. */
    public double meanRun() {
        int runs = 0;
        for (int i = 0; i < fates.size(); i++) {
            runs += fates.get(i).loss() != null && (i == 0 || fates.get(i - 1).loss() == null) ? 1 : 0;
        }
        return (1 - share(null)) * fates.size() / runs;
    }
}

package dev.lagbench.cli.proxy;

import dev.lagbench.link.Link;
import dev.lagbench.link.path.FaultWindow;
import dev.lagbench.link.path.LossReason;
import dev.lagbench.link.pipe.Packet;
import dev.lagbench.link.pipe.Tap;
import dev.lagbench.reports.document.Figures;
import dev.lagbench.settings.Nanos;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Words what the links have lately done, as one line of a terminal. The proxy's thread writes, and another reads. */
final class LinkStatus {
    private final Way up = new Way();
    private final Way down = new Way();
    private long lastAsked;

    void follow(Link link) {
        link.up().tap(up);
        link.down().tap(down);
    }

    /** Of the packets sent since the last line. */
    String line(long now) {
        long span = Math.max(1, now - lastAsked);
        lastAsked = now;
        return now / Nanos.SECOND + "s  up " + up.take(span) + "  down " + down.take(span);
    }

    private static final class Way implements Tap {
        private long packets;
        private long lost;
        private long tripNanos;
        private FaultWindow.@Nullable Kind fault;

        @Override
        public synchronized void carried(Packet packet, @Nullable LossReason why, @Nullable FaultWindow met) {
            packets++;
            if (why == null) {
                tripNanos += packet.arrivesAt() - packet.sentAt();
            } else {
                lost++;
            }
            if (met != null) {
                fault = met.kind();
            }
        }

        synchronized String take(long spanNanos) {
            String words = packets == 0 ? "idle" : describe(spanNanos);
            packets = 0;
            lost = 0;
            tripNanos = 0;
            fault = null;
            return words;
        }

        private String describe(long spanNanos) {
            return Math.round((double) packets * Nanos.SECOND / (double) spanNanos) + "/s, "
                    + (lost == packets ? "" : (tripNanos / (packets - lost) + Nanos.MILLI / 2) / Nanos.MILLI + "ms, ")
                    + Figures.percent((double) lost / (double) packets, 2) + " lost"
                    + (fault == null ? "" : ", " + fault.name().toLowerCase(Locale.ROOT));
        }

        @Override
        public void overflowed(Packet packet) {}

        @Override
        public void written(Packet message) {}

        @Override
        public void delivered(Packet message) {}
    }
}

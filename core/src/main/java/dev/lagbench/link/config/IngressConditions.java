package dev.lagbench.link.config;

import dev.lagbench.link.trace.RecordedCapacity;
import dev.lagbench.settings.Amount;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Range;
import dev.lagbench.settings.Values;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The conditions that most links lack, kept apart so that those links pay for none of them. */
public record IngressConditions(
        BurstPattern bursts,
        double bitsPerSecond,
        QueueSize queue,
        boolean atReceiver,
        double crossBitsPerSecond,
        @Nullable TraceSettings trace) {
    public static final IngressConditions NONE =
            new IngressConditions(BurstPattern.NONE, Amount.UNLIMITED, QueueSize.DEFAULT, false, 0, null);

    static IngressConditions of(Values values, @Nullable TraceSettings trace) {
        return new IngressConditions(
                LossKeys.bursts(values.get(NetworkKeys.LOSS)),
                values.get(NetworkKeys.BANDWIDTH) == TraceKeys.RECORDED
                        ? Amount.UNLIMITED
                        : values.get(NetworkKeys.BANDWIDTH),
                queue(values.get(NetworkKeys.QUEUE), trace),
                values.get(NetworkKeys.BANDWIDTH_AT) == NetworkKeys.End.RECEIVER,
                values.get(NetworkKeys.CROSS_TRAFFIC),
                trace);
    }

    /** A real queue cannot see a gap coming, so under a recorded capacity a time is what it passes at its mean rate. */
    private static QueueSize queue(QueueSize set, @Nullable TraceSettings trace) {
        if (trace == null
                || set.nanos() == Long.MAX_VALUE
                || !(trace.recording() instanceof RecordedCapacity capacity)) {
            return set;
        }
        return new QueueSize(Long.MAX_VALUE, Math.round(capacity.meanBitsPerSecond() * (double) set.nanos() / 8e9));
    }

    boolean replaysLoss() {
        return trace != null && trace.loss();
    }

    void addFaults(Map<String, String> faults) {
        if (bursts.share() > 0) {
            faults.put(
                    NetworkKeys.LOSS.name(),
                    Dimension.SHARE.format(bursts.share()) + " in bursts of " + Range.exactly(bursts.meanNanos()));
        }
        if (bitsPerSecond != Amount.UNLIMITED) {
            faults.put(NetworkKeys.BANDWIDTH.name(), Dimension.BANDWIDTH.format(bitsPerSecond) + ", queue " + queue);
        }
        if (crossBitsPerSecond > 0) {
            faults.put(
                    NetworkKeys.CROSS_TRAFFIC.name(),
                    String.valueOf(Bandwidth.OF_CROSS_TRAFFIC.write(crossBitsPerSecond)));
        }
    }
}

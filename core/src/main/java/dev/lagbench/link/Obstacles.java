package dev.lagbench.link;

import dev.lagbench.settings.Amount;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Range;
import dev.lagbench.settings.Values;
import java.util.Map;

/** The conditions that most links lack, kept apart so that those links pay for none of them. */
record Obstacles(Bursts.Pattern bursts, double bitsPerSecond, QueueSize queue) {
    static final Obstacles NONE = new Obstacles(Bursts.Pattern.NONE, Amount.UNLIMITED, QueueSize.DEFAULT);

    static Obstacles of(Values values) {
        return new Obstacles(
                LossKeys.bursts(values.get(NetworkKeys.LOSS)),
                values.get(NetworkKeys.BANDWIDTH),
                values.get(NetworkKeys.QUEUE));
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
    }
}

package dev.lagbench.link.config;

import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Range;
import dev.lagbench.settings.Values;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** One direction of a network, in the numbers that a packet meets. Shares are fractions of one. */
public record Conditions(
        long delayNanos,
        Jitter jitter,
        boolean ordered,
        double loss,
        double duplicate,
        double reorder,
        long reorderNanos,
        PeriodicFault stall,
        PeriodicFault outage,
        int mtu,
        IngressConditions ingress,
        NetemRules netem) {

    public static Conditions of(Values values, Direction direction) {
        TraceSettings trace = TraceSettings.of(values, direction);
        Values reorder = values.get(NetworkKeys.REORDER);
        return new Conditions(
                delayOf(values, trace),
                Jitter.of(values.get(NetworkKeys.JITTER)),
                values.get(NetworkKeys.ORDERED),
                LossKeys.independent(values.get(NetworkKeys.LOSS)) + (trace == null ? 0 : trace.independentLoss()),
                values.get(NetworkKeys.DUPLICATE),
                reorder.has(NetworkKeys.REORDER_GAP) ? 0 : reorder.get(NetworkKeys.REORDER_RATE),
                reorder.nanos(NetworkKeys.REORDER_BY),
                values.get(NetworkKeys.STALL),
                values.get(NetworkKeys.OUTAGE),
                values.count(NetworkKeys.MTU),
                IngressConditions.of(values, trace),
                NetemRules.of(values));
    }

    private static long delayOf(Values values, @Nullable TraceSettings trace) {
        if (TraceSettings.suppliesDelay(values)) {
            return trace == null ? 0 : trace.usualDelayNanos();
        }
        return values.has(NetworkKeys.DELAY) ? values.nanos(NetworkKeys.DELAY) : values.nanos(NetworkKeys.LATENCY) / 2;
    }

    /** The same delay and order with this jitter, and no fault. */
    public Conditions faultless(Jitter kept) {
        return new Conditions(
                delayNanos,
                kept,
                ordered,
                0,
                0,
                0,
                0,
                PeriodicFault.OFF,
                PeriodicFault.OFF,
                mtu,
                IngressConditions.NONE,
                NetemRules.NONE);
    }

    /** The faults that are switched on, each with its size in words. */
    Map<String, String> faults() {
        Map<String, String> faults = new LinkedHashMap<>();
        if (loss > 0 && !ingress.replaysLoss()) {
            faults.put(NetworkKeys.LOSS.name(), Dimension.SHARE.format(loss));
        }
        ingress.addFaults(faults);
        netem.addFaults(faults);
        if (duplicate > 0) {
            faults.put(NetworkKeys.DUPLICATE.name(), Dimension.SHARE.format(duplicate));
        }
        if (reorder > 0) {
            faults.put(
                    NetworkKeys.REORDER.name(), Dimension.SHARE.format(reorder) + " by " + Range.exactly(reorderNanos));
        }
        if (!stall.isOff()) {
            faults.put(NetworkKeys.STALL.name(), stall.toString());
        }
        if (!outage.isOff()) {
            faults.put(NetworkKeys.OUTAGE.name(), outage.toString());
        }
        return faults;
    }

    String describe() {
        StringJoiner words = new StringJoiner(", ");
        TraceSettings trace = ingress.trace();
        if (trace == null || !trace.delay()) {
            words.add("delay " + Range.exactly(delayNanos));
        }
        if (jitter.sizeNanos() > 0) {
            words.add("jitter " + jitter);
        }
        if (!ordered) {
            words.add("unordered");
        }
        faults().forEach((name, size) -> words.add(name + " " + size));
        if (mtu != Values.NONE.count(NetworkKeys.MTU)) {
            words.add("mtu " + (mtu == Integer.MAX_VALUE ? "off" : mtu));
        }
        netem.describeRest(words);
        return trace == null ? words.toString() : words.add(trace.toString()).toString();
    }
}

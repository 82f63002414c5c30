package dev.lagbench.link.config;

import dev.lagbench.link.netem.LossChain;
import dev.lagbench.link.netem.Slots;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Values;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The conditions that come from netem and have no everyday form.
 *
 * @param early the share of packets that skip the delay, among those that come {@code gap} or more after the last to
 */
public record NetemRules(@Nullable LossChain chain, int limit, double early, int gap, Slots.Rule slot, double corrupt) {
    public static final NetemRules NONE = of(Values.NONE);

    static NetemRules of(Values values) {
        Values reorder = values.get(NetworkKeys.REORDER);
        boolean early = reorder.has(NetworkKeys.REORDER_GAP);
        return new NetemRules(
                LossKeys.chain(values.get(NetworkKeys.LOSS)),
                values.count(NetworkKeys.LIMIT),
                early ? reorder.get(NetworkKeys.REORDER_RATE) : 0,
                early ? reorder.count(NetworkKeys.REORDER_GAP) : 1,
                Slots.Rule.of(values.get(NetworkKeys.SLOT)),
                values.get(NetworkKeys.CORRUPT));
    }

    public boolean isLimited() {
        return limit != Integer.MAX_VALUE;
    }

    void addFaults(Map<String, String> faults) {
        if (chain != null) {
            faults.put(NetworkKeys.LOSS.name(), chain.toString());
        }
        if (early > 0) {
            faults.put(NetworkKeys.REORDER.name(), Dimension.SHARE.format(early) + " early, gap " + gap);
        }
        if (corrupt > 0) {
            faults.put(NetworkKeys.CORRUPT.name(), Dimension.SHARE.format(corrupt));
        }
    }

    /** Adds what is no fault, so that nobody is warned that it lost nothing. */
    void describeRest(StringJoiner words) {
        if (slot.isOn()) {
            words.add("slot every " + slot.every());
        }
        if (isLimited()) {
            words.add("limit " + limit);
        }
    }
}

package dev.lagbench.link;

import dev.lagbench.chance.Spells;
import dev.lagbench.settings.Values;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which conditions one direction has when: faultless before zero, then under the timeline's layers, then clear. */
final class Phases {
    private static final int MOST_REMEMBERED = 64;

    private final Network network;
    private final Direction direction;
    private final Disruptions disruptions;
    private final Set<String> touched;
    private final List<Spells> layerSpells = new ArrayList<>();
    private final Map<BitSet, Conditions> remembered = new HashMap<>();
    private final Conditions base;
    private long endsAt;

    Phases(Network network, Direction direction, Disruptions disruptions, Set<String> touched) {
        this.network = network;
        this.direction = direction;
        this.disruptions = disruptions;
        this.touched = touched;
        this.base = network.conditions(direction);
        for (Disruptions.Layer layer : disruptions.layers()) {
            layerSpells.add(new Spells(List.of(layer.when().start(disruptions.playEnd())), disruptions.clearAt()));
        }
    }

    Conditions base() {
        return base;
    }

    /** The conditions for a packet that is sent now. They hold until {@link #endsAt}. */
    Conditions enter(long now) {
        if (now < 0) {
            endsAt = 0;
            return base.faultless(base.jitter());
        }
        if (now >= disruptions.clearAt()) {
            endsAt = Long.MAX_VALUE;
            return base.faultless(Jitter.NONE);
        }
        endsAt = disruptions.clearAt();
        BitSet active = new BitSet();
        for (int i = 0; i < layerSpells.size(); i++) {
            Spells spells = layerSpells.get(i);
            spells.forget(now);
            active.set(i, spells.endOf(now) > now);
            endsAt = Math.min(endsAt, spells.nextChange(now));
        }
        if (remembered.size() > MOST_REMEMBERED) {
            remembered.clear();
        }
        return active.isEmpty() ? base : remembered.computeIfAbsent(active, this::layered);
    }

    long endsAt() {
        return endsAt;
    }

    private Conditions layered(BitSet active) {
        Values values = network.values(direction);
        for (int i = active.nextSetBit(0); i >= 0; i = active.nextSetBit(i + 1)) {
            Disruptions.Layer layer = disruptions.layers().get(i);
            Values above = layer.network().values(direction);
            values = NetworkKeys.BLOCK.layer(values, above);
            if (!above.isEmpty()) {
                touched.add(layer.when().name());
            }
        }
        return Conditions.of(values, direction);
    }
}

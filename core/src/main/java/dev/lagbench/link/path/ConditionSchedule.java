package dev.lagbench.link.path;

import dev.lagbench.link.config.Conditions;
import dev.lagbench.link.config.Direction;
import dev.lagbench.link.config.Jitter;
import dev.lagbench.link.config.Network;
import dev.lagbench.link.config.NetworkKeys;
import dev.lagbench.schedule.ActivePeriods;
import dev.lagbench.settings.Values;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Which conditions one direction has when: faultless before zero, then under the timeline's layers, then clear. */
final class ConditionSchedule {
    private static final int MOST_REMEMBERED = 64;

    /** A layer, and what came of laying it over those before. */
    private record Laid(int layer, Values result) {}

    private final Network network;
    private final Direction direction;
    private final LinkTimeline timeline;
    private final Consumer<String> faultMet;
    private final List<ActivePeriods> layerSpells = new ArrayList<>();
    private final Map<BitSet, Conditions> remembered = new HashMap<>();
    /** Kept so that a ramp of lasting changes lays each one once. */
    private final List<Laid> pile = new ArrayList<>();

    private final BitSet inForce = new BitSet();
    private final long[] changesAt;
    private final Conditions base;
    private long endsAt;

    ConditionSchedule(Network network, Direction direction, LinkTimeline timeline, Consumer<String> faultMet) {
        this.network = network;
        this.direction = direction;
        this.timeline = timeline;
        this.faultMet = faultMet;
        this.base = network.conditions(direction);
        this.changesAt = new long[timeline.layers().size()];
        for (LinkTimeline.Layer layer : timeline.layers()) {
            layerSpells.add(
                    new ActivePeriods(List.of(layer.when().start(timeline.entriesUntil())), timeline.clearAt()));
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
        if (now >= timeline.clearAt()) {
            endsAt = Long.MAX_VALUE;
            return base.faultless(Jitter.NONE);
        }
        endsAt = timeline.clearAt();
        for (int i = 0; i < layerSpells.size(); i++) {
            if (changesAt[i] <= now) {
                ActivePeriods spells = layerSpells.get(i);
                spells.forget(now);
                inForce.set(i, spells.endOf(now) > now);
                changesAt[i] = spells.nextChange(now);
            }
            endsAt = Math.min(endsAt, changesAt[i]);
        }
        if (remembered.size() > MOST_REMEMBERED) {
            remembered.clear();
        }
        return inForce.isEmpty() ? base : remembered.computeIfAbsent((BitSet) inForce.clone(), this::layered);
    }

    long endsAt() {
        return endsAt;
    }

    private Conditions layered(BitSet active) {
        int depth = 0;
        Values values = network.values(direction);
        for (int i = active.nextSetBit(0); i >= 0; i = active.nextSetBit(i + 1)) {
            if (depth == pile.size() || pile.get(depth).layer() != i) {
                pile.subList(depth, pile.size()).clear();
                pile.add(new Laid(i, lay(timeline.layers().get(i), values)));
            }
            values = pile.get(depth++).result();
        }
        return Conditions.of(values, direction);
    }

    private Values lay(LinkTimeline.Layer layer, Values below) {
        Values above = layer.network().values(direction);
        if (!above.isEmpty()) {
            faultMet.accept(layer.when().name());
        }
        return NetworkKeys.BLOCK.layer(below, above);
    }
}

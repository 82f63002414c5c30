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
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.Consumer;

/** Which conditions one direction has when: faultless before zero, then under the timeline's layers, then clear. */
final class ConditionSchedule {
    private static final int MOST_REMEMBERED = 64;

    /** A layer, and what came of laying it over those before. */
    private record Laid(int layer, Values result) {}

    /** When a layer next begins or ends. */
    private record Change(long at, int layer) {}

    private final Network network;
    private final Direction direction;
    private final LinkTimeline timeline;
    private final Consumer<String> faultMet;
    private final List<ActivePeriods> layerSpells = new ArrayList<>();
    private final Map<BitSet, Conditions> remembered = new HashMap<>();
    /** Kept so that a ramp of lasting changes lays each one once. */
    private final List<Laid> pile = new ArrayList<>();

    private final BitSet inForce = new BitSet();
    private final PriorityQueue<Change> changes = new PriorityQueue<>(Comparator.comparingLong(Change::at));
    private final Conditions base;
    private long endsAt;

    ConditionSchedule(Network network, Direction direction, LinkTimeline timeline, Consumer<String> faultMet) {
        this.network = network;
        this.direction = direction;
        this.timeline = timeline;
        this.faultMet = faultMet;
        this.base = network.conditions(direction);
        for (LinkTimeline.Layer layer : timeline.layers()) {
            changes.add(new Change(0, layerSpells.size()));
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
        while (!changes.isEmpty() && changes.element().at() <= now) {
            int layer = changes.remove().layer();
            ActivePeriods spells = layerSpells.get(layer);
            spells.forget(now);
            inForce.set(layer, spells.endOf(now) > now);
            changes.add(new Change(spells.nextChange(now), layer));
        }
        endsAt = Math.min(
                timeline.clearAt(),
                changes.isEmpty() ? Long.MAX_VALUE : changes.element().at());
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

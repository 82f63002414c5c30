package dev.lagbench.link.path;

import dev.lagbench.chance.Chance;
import dev.lagbench.link.config.Conditions;
import dev.lagbench.link.config.Direction;
import dev.lagbench.link.config.Network;
import dev.lagbench.link.config.NetworkKeys;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Setting;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One direction of a link, below any transport. It settles a packet's whole fate as it is sent, stage by stage: loss,
 * the {@link IngressStages}, trip, order, reorder, stall, outage, duplicate. It has no clock of its own, so the times
 * may be simulated or real. Faults begin at time zero.
 */
public final class Wire {
    private static final int LOOK_AHEAD = 128;
    /** The key of the stream that trips before time zero are drawn from. Another key would change every result. */
    private static final String BEFORE_ZERO = "warm-up";

    private final ConditionSchedule schedule;
    private final DelaySampler tripsFromZero;
    private final BernoulliFault loss;
    private final IngressStages ingress;
    private final NetemStages netem;
    private final BernoulliFault reorder;
    private final BernoulliFault duplicate;
    private final Interruptions stalls;
    private final Interruptions outages;
    private final Consumer<String> faultMet;
    private final long clearAt;
    private final long clearArrival;

    private Conditions conditions;
    private DelaySampler trips;
    private long phaseEndsAt = Long.MIN_VALUE;
    private long calmUntil;
    private long lastInOrder = Long.MIN_VALUE;
    private long number;
    private boolean pastZero;
    private long sparedUntil;
    private boolean ordered;
    private boolean obstructed;
    private @Nullable FaultWindow lastStall;

    // What the stages have found for the packet in hand.
    private int fragments;
    private LossReason lostTo = LossReason.RANDOM;
    private @Nullable FaultWindow lostIn;
    private boolean heldBack;

    /**
     * Opens one direction.
     *
     * @param link the stream of chance that both directions share, which is split and never drawn from
     * @param faultMet hears the key of each fault, and the name of each timeline entry, that acts on a packet
     */
    public Wire(Network network, Direction direction, LinkTimeline timeline, Chance link, Consumer<String> faultMet) {
        this.faultMet = faultMet;
        Chance chance = link.split(direction.key());
        schedule = new ConditionSchedule(network, direction, timeline, faultMet);
        conditions = schedule.base();
        trips = new DelaySampler(chance.split(BEFORE_ZERO));
        tripsFromZero = new DelaySampler(chance.split(NetworkKeys.JITTER.name()));
        loss = new BernoulliFault(chance.split(NetworkKeys.LOSS.name()));
        ingress = new IngressStages(chance, conditions.ingress().trace(), network.place());
        netem = new NetemStages(chance);
        reorder = new BernoulliFault(chance.split(NetworkKeys.REORDER.name()));
        duplicate = new BernoulliFault(chance.split(NetworkKeys.DUPLICATE.name()));
        stalls = new Interruptions(NetworkKeys.STALL.name(), timeline.stalls(), timeline, link, faultMet);
        outages = new Interruptions(NetworkKeys.OUTAGE.name(), timeline.outages(), timeline, link, faultMet);
        clearAt = timeline.clearAt();
        clearArrival = clearAt + conditions.delayNanos();
    }

    /** The fate of a packet that is sent now. Its size includes its headers. Times must not fall from call to call. */
    public Fate carry(long now, int bytes) {
        if (now >= phaseEndsAt) {
            enterPhase(now);
        }
        number++;
        // Fragments leave together, so they share a trip, and differ only in what strikes packets one by one.
        fragments = Fragments.count(bytes, conditions.mtu());
        boolean spared = number < sparedUntil && fragments == 1;
        long arrival = travel(now, withFragmentHeaders(bytes), spared);
        boolean lost = arrival == Nanos.NEVER;
        // A fate that is made in one place, in a short method, is one that the JIT need not allocate.
        return new Fate(
                arrival,
                lost ? lostTo : null,
                lost ? lostIn : stallEndingAt(arrival),
                !lost && !spared && duplicates(),
                !lost && heldBack);
    }

    /** What the last packet, of this size, put on the link. */
    public int withFragmentHeaders(int bytes) {
        return Fragments.bytesOf(bytes, fragments);
    }

    /** When the packet arrives, or {@link Nanos#NEVER}. */
    private long travel(long now, int bytes, boolean spared) {
        // A packet that is lost draws its trip too, so that the rate of loss does not change the trips of the rest.
        long arrival = now + trips.draw(now);
        heldBack = false;
        arrival = spared ? inOrder(arrival) : risk(now, bytes, arrival);
        if (arrival != Nanos.NEVER && arrival >= calmUntil) {
            arrival = interrupt(now, arrival);
        }
        if (arrival != Nanos.NEVER && !heldBack) {
            lastInOrder = Math.max(lastInOrder, arrival);
        }
        return arrival;
    }

    private long inOrder(long arrival) {
        return ordered ? Math.max(arrival, lastInOrder) : arrival;
    }

    /** The stages that strike by chance. It finds the next packet that one can strike, and those before skip them. */
    private long risk(long now, int bytes, long due) {
        if (!obstructed) {
            sparedUntil = loss.sparesUntil(number, conditions.loss(), number + LOOK_AHEAD);
            sparedUntil = reorder.sparesUntil(number, conditions.reorder(), sparedUntil);
            sparedUntil = duplicate.sparesUntil(number, conditions.duplicate(), sparedUntil);
        }
        if (loss.strikes(number, Fragments.any(conditions.loss(), fragments))) {
            meet(NetworkKeys.LOSS);
            LossReason alone = fragments == 1 ? LossReason.RANDOM : LossReason.FRAGMENT;
            return lose(conditions.loss() < 1 ? alone : LossReason.BURST, null);
        }
        long arrival = obstructed ? obstruct(now, bytes, due - now) : inOrder(due);
        if (arrival == Nanos.NEVER || !reorder.strikes(number, Fragments.any(conditions.reorder(), fragments))) {
            return arrival;
        }
        meet(NetworkKeys.REORDER);
        heldBack = true;
        return arrival + conditions.reorderNanos();
    }

    /** The stages that most links lack, with the wait for earlier packets among them. */
    private long obstruct(long now, int bytes, long trip) {
        LossReason refusal = netem.refusal(now, number, fragments);
        if (refusal != null) {
            return refuse(refusal, null);
        }
        boolean early = netem.skipsDelay(number);
        if (early) {
            meet(NetworkKeys.REORDER);
        }
        long start = ingress.admit(now, early ? 0 : bytes, trip, fragments);
        if (start == Nanos.NEVER) {
            return refuse(ingress.lostTo(), ingress.burst());
        }
        long ready = inOrder(Math.max(start + trip, now));
        long arrival = early ? now : netem.hold(now, ready, bytes, fragments);
        if (netem.corrupts(number, fragments)) {
            meet(NetworkKeys.CORRUPT);
            return lose(LossReason.CORRUPT, null);
        }
        return arrival;
    }

    /** Loses a packet on its way in. Chains and bursts are forms of the {@code loss} key. */
    private long refuse(LossReason why, @Nullable FaultWindow window) {
        if (why == LossReason.CHAIN || why == LossReason.BURST) {
            meet(NetworkKeys.LOSS);
        }
        return lose(why, window);
    }

    private void enterPhase(long now) {
        ingress.endPhase(phaseEndsAt);
        conditions = schedule.enter(now);
        phaseEndsAt = schedule.endsAt();
        if (now >= 0 && !pastZero) {
            // Draws start afresh at zero, so that they do not depend on how many packets came before.
            pastZero = true;
            number = 0;
            trips = tripsFromZero;
        }
        sparedUntil = 0;
        ordered = conditions.ordered();
        trips.set(conditions.delayNanos(), conditions.jitter());
        obstructed = ingress.set(conditions.ingress(), now);
        obstructed |= netem.set(conditions.netem());
        if (ingress.hasBottleneck()) {
            meet(NetworkKeys.BANDWIDTH);
        }
        if (conditions.ingress().crossBitsPerSecond() > 0) {
            meet(NetworkKeys.CROSS_TRAFFIC);
        }
        stalls.set(conditions.stall());
        outages.set(conditions.outage());
        calmUntil = pastZero && now < clearAt ? now : Long.MAX_VALUE;
    }

    private long interrupt(long now, long arrival) {
        calmUntil = Math.min(clearArrival, Math.min(stalls.calmUntil(now), outages.calmUntil(now)));
        // No trip, however long its tail, may hold up the link once it is clear.
        long due = Math.min(arrival, clearArrival);
        long released = stalls.meet(now, due);
        long restored = outages.meet(now, released);
        if (restored > released) {
            return lose(
                    LossReason.OUTAGE, new FaultWindow(FaultWindow.Kind.OUTAGE, outages.startOf(released), restored));
        }
        if (released > due) {
            lastStall = new FaultWindow(FaultWindow.Kind.STALL, stalls.startOf(due), released);
        }
        return released;
    }

    /** A packet that waits behind a stalled one never meets the stall itself, but arrives as it ends. */
    private @Nullable FaultWindow stallEndingAt(long arrival) {
        return lastStall != null && lastStall.end() == arrival ? lastStall : null;
    }

    private boolean duplicates() {
        boolean twice = duplicate.strikes(number, Fragments.all(conditions.duplicate(), fragments));
        if (twice) {
            meet(NetworkKeys.DUPLICATE);
        }
        return twice;
    }

    private long lose(LossReason why, @Nullable FaultWindow window) {
        lostTo = why;
        lostIn = window;
        return Nanos.NEVER;
    }

    private void meet(Setting<?> fault) {
        faultMet.accept(fault.name());
    }
}

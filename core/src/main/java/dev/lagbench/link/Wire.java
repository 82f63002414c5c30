package dev.lagbench.link;

import dev.lagbench.chance.Chance;
import dev.lagbench.time.Nanos;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One direction of a link, below any transport. It settles a packet's whole fate as it is sent, stage by stage: loss,
 * the {@link Entrance}, trip, order, reorder, stall, outage, duplicate.
 */
final class Wire {
    private static final int LOOK_AHEAD = 128;

    private final Phases phases;
    private final Trips playTrips;
    private final Odds loss;
    private final Entrance entrance;
    private final NetemStages netem;
    private final Odds reorder;
    private final Odds duplicate;
    private final Interruptions stalls;
    private final Interruptions outages;
    private final long clearAt;
    private final long clearArrival;

    private Conditions conditions;
    private Trips trips;
    private long phaseEndsAt = Long.MIN_VALUE;
    private long calmUntil;
    private long lastInOrder = Long.MIN_VALUE;
    private long number;
    private boolean playing;

    private Loss lostTo = Loss.RANDOM;
    private long sparedUntil;
    private boolean spared;
    private boolean ordered;
    private boolean heldBack;
    private boolean obstructed;
    private @Nullable Spell met;
    private long metBy = -1;
    private @Nullable Spell lastStall;
    private long lastArrival;

    Wire(Network network, Direction direction, Disruptions disruptions, Chance player, Set<String> touched) {
        Chance chance = player.split(direction.key());
        phases = new Phases(network, direction, disruptions, touched);
        conditions = phases.base();
        trips = new Trips(chance.split("warm-up"));
        playTrips = new Trips(chance.split(NetworkKeys.JITTER.name()));
        loss = new Odds(NetworkKeys.LOSS.name(), chance, touched);
        entrance = new Entrance(chance, touched, conditions.obstacles().trace(), network.place());
        netem = new NetemStages(chance, touched);
        reorder = new Odds(NetworkKeys.REORDER.name(), chance, touched);
        duplicate = new Odds(NetworkKeys.DUPLICATE.name(), chance, touched);
        stalls = new Interruptions(NetworkKeys.STALL.name(), disruptions.stalls(), disruptions, player, touched);
        outages = new Interruptions(NetworkKeys.OUTAGE.name(), disruptions.outages(), disruptions, player, touched);
        clearAt = disruptions.clearAt();
        clearArrival = clearAt + conditions.delayNanos();
    }

    /**
     * When a packet that is sent now arrives, or {@link Nanos#NEVER}. Its size includes its headers. Times must not fall
     * from call to call.
     */
    long carry(long now, int bytes) {
        if (now >= phaseEndsAt) {
            enterPhase(now);
        }
        number++;
        // A packet that is lost draws its trip too, so that the rate of loss does not change the trips of the rest.
        long arrival = now + trips.draw(now);
        spared = number < sparedUntil;
        heldBack = false;
        arrival = spared ? inOrder(arrival) : risk(now, bytes, arrival);
        if (arrival == Nanos.NEVER) {
            return arrival;
        }
        if (arrival >= calmUntil) {
            arrival = interrupt(now, arrival);
        }
        if (!heldBack && arrival != Nanos.NEVER) {
            lastInOrder = Math.max(lastInOrder, arrival);
        }
        lastArrival = arrival;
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
        if (loss.strikes(number, conditions.loss())) {
            return lose(conditions.loss() < 1 ? Loss.RANDOM : Loss.BURST);
        }
        long arrival = obstructed ? obstruct(now, bytes, due - now) : inOrder(due);
        heldBack = arrival != Nanos.NEVER && reorder.strikes(number, conditions.reorder());
        return heldBack ? arrival + conditions.reorderNanos() : arrival;
    }

    /** The stages that most links lack, with the wait for earlier packets among them. */
    private long obstruct(long now, int bytes, long trip) {
        Loss refusal = netem.refusal(now, number);
        if (refusal != null) {
            return lose(refusal);
        }
        boolean early = netem.skipsDelay(number);
        long start = entrance.admit(now, early ? 0 : bytes);
        if (start == Nanos.NEVER) {
            meet(entrance.burst());
            return lose(entrance.lostTo());
        }
        long ready = inOrder(Math.max(start + trip, now));
        long arrival = early ? now : netem.hold(now, ready, bytes);
        return netem.corrupts(number) ? lose(Loss.CORRUPT) : arrival;
    }

    private void enterPhase(long now) {
        conditions = phases.enter(now);
        phaseEndsAt = phases.endsAt();
        if (now >= 0 && !playing) {
            // Draws start afresh at zero, so that they do not depend on how many packets the warm-up took.
            playing = true;
            number = 0;
            trips = playTrips;
        }
        sparedUntil = 0;
        ordered = conditions.ordered();
        trips.set(conditions.delayNanos(), conditions.jitter());
        obstructed = entrance.set(conditions.obstacles(), now);
        obstructed |= netem.set(conditions.netem());
        stalls.set(conditions.stall());
        outages.set(conditions.outage());
        calmUntil = playing && now < clearAt ? now : Long.MAX_VALUE;
    }

    private long interrupt(long now, long arrival) {
        calmUntil = Math.min(clearArrival, Math.min(stalls.calmUntil(now), outages.calmUntil(now)));
        // No trip, however long its tail, may hold up the cleared link on which a run has to settle.
        long due = Math.min(arrival, clearArrival);
        long released = stalls.meet(now, due);
        long restored = outages.meet(now, released);
        if (restored > released) {
            meet(new Spell(Spell.Kind.OUTAGE, outages.startOf(released), restored));
            return lose(Loss.OUTAGE);
        }
        if (released > due) {
            lastStall = new Spell(Spell.Kind.STALL, stalls.startOf(due), released);
        }
        return released;
    }

    private void meet(@Nullable Spell spell) {
        met = spell;
        metBy = number;
    }

    /** The burst or outage that lost the last packet, or the stall that held it, if any did. */
    @Nullable
    Spell met() {
        if (metBy == number) {
            return met;
        }
        // A packet that waits behind a stalled one never meets the stall itself, but arrives as it ends.
        return lastStall != null && lastStall.end() == lastArrival ? lastStall : null;
    }

    private long lose(Loss why) {
        lostTo = why;
        lastArrival = Nanos.NEVER;
        return Nanos.NEVER;
    }

    /** What lost the last packet, if it was lost. */
    Loss lostTo() {
        return lostTo;
    }

    /** Whether {@code reorder} held the last packet back, if it arrives. */
    boolean heldBack() {
        return heldBack;
    }

    /** Whether the last packet arrives twice, if it arrives. */
    boolean duplicated() {
        return !spared && duplicate.strikes(number, conditions.duplicate());
    }
}

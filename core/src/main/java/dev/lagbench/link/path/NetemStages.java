package dev.lagbench.link.path;

import dev.lagbench.chance.Chance;
import dev.lagbench.link.config.NetemRules;
import dev.lagbench.link.config.NetworkKeys;
import dev.lagbench.link.netem.LossChain;
import dev.lagbench.link.netem.Slots;
import org.jspecify.annotations.Nullable;

/** Takes the packets of one direction through its {@link NetemRules}, in the order of Linux's sch_netem.c. */
final class NetemStages {
    private final Chance steps;
    private final BernoulliFault chainLoss;
    private final BernoulliFault early;
    private final BernoulliFault corrupt;
    private final Slots slots;
    private final QueueOccupancy held = new QueueOccupancy();

    private NetemRules rules = NetemRules.NONE;
    private String lastChain = "";
    private int state;
    private long delayedInARow;

    NetemStages(Chance direction) {
        steps = direction.split("chain");
        // A stream apart from that of independent loss, which a packet has come through by now.
        chainLoss = new BernoulliFault(steps.split(NetworkKeys.LOSS.name()));
        early = new BernoulliFault(direction.split(NetworkKeys.REORDER.name()));
        corrupt = new BernoulliFault(direction.split(NetworkKeys.CORRUPT.name()));
        slots = new Slots(direction.split(NetworkKeys.SLOT.name()));
    }

    /** Takes up the rules, and says whether there are any. */
    boolean set(NetemRules next) {
        rules = next;
        LossChain chain = next.chain();
        if (chain != null && !chain.toString().equals(lastChain)) {
            lastChain = chain.toString();
            state = chain.start(steps.nextDouble());
        }
        return !next.equals(NetemRules.NONE);
    }

    /** What loses a packet as it comes in, if anything does. */
    @Nullable
    LossReason refusal(long now, long number, int fragments) {
        LossChain chain = rules.chain();
        if (chain != null) {
            double lost = 0;
            for (int i = 0; i < fragments; i++) {
                state = chain.next(state, steps.nextDouble());
                lost += (1 - lost) * chain.shareLostIn(state);
            }
            if (chainLoss.strikes(number, lost)) {
                return LossReason.CHAIN;
            }
        }
        return held.at(now) + fragments > rules.limit() ? LossReason.LIMIT : null;
    }

    boolean skipsDelay(long number) {
        boolean skips = delayedInARow >= rules.gap() - 1 && early.strikes(number, rules.early());
        delayedInARow = skips ? 0 : delayedInARow + 1;
        return skips;
    }

    /** Holds a packet that is ready at this time, and says when it leaves. */
    long hold(long now, long ready, int bytes, int fragments) {
        long leavesAt = rules.slot().isOn() ? slots.release(now, ready, bytes, rules.slot()) : ready;
        if (rules.isLimited()) {
            held.add(leavesAt, fragments);
        }
        return leavesAt;
    }

    boolean corrupts(long number, int fragments) {
        return corrupt.strikes(number, Fragments.any(rules.corrupt(), fragments));
    }
}

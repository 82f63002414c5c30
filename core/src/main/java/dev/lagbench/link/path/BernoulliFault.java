package dev.lagbench.link.path;

import dev.lagbench.chance.Chance;

/**
 * A fault that strikes each packet independently. The draw depends on the packet's number alone, so runs that send
 * the same packets meet the same faults, and a higher rate strikes all those that a lower one does.
 */
final class BernoulliFault {
    private final Chance chance;

    BernoulliFault(Chance chance) {
        this.chance = chance;
    }

    boolean strikes(long packetNumber, double share) {
        return share != 0 && chance.at(packetNumber) < share;
    }

    /** A number, no later than {@code most}, before which no packet after this one is struck. */
    long sparesUntil(long packetNumber, double share, long most) {
        long next = share == 0 ? most : packetNumber + 1;
        while (next < most && chance.at(next) >= share) {
            next++;
        }
        return next;
    }
}

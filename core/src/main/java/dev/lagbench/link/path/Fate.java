package dev.lagbench.link.path;

import org.jspecify.annotations.Nullable;

/**
 * What becomes of one packet.
 *
 * @param arrivesAt {@link dev.lagbench.settings.Nanos#NEVER} if it is lost
 * @param loss why it is lost, or null if it arrives
 * @param window the burst or outage that lost it, or the stall that held it, if any did
 * @param duplicated whether it arrives twice
 * @param heldBack whether {@code reorder} delayed it, so that later packets may pass it
 */
public record Fate(
        long arrivesAt,
        @Nullable LossReason loss,
        @Nullable FaultWindow window,
        boolean duplicated,
        boolean heldBack) {}

package dev.lagbench.sim.host;

import dev.lagbench.schedule.ActivePeriods;

/**
 * How one end's computer misbehaves.
 *
 * @param skew how much faster than true time its clock runs, as a share
 * @param frameNanos how often it gets to run; 0 for at any time
 * @param freezes when it does not run at all
 */
public record Machine(double skew, double frameNanos, ActivePeriods freezes) {}

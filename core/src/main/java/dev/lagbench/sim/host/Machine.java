package dev.lagbench.sim.host;

import dev.lagbench.schedule.ActivePeriods;
import dev.lagbench.schedule.RateSchedule;

/**
 * How one end's computer misbehaves.
 *
 * @param skew how much faster than true time its clock runs, as a share
 * @param frameRates how often it gets to run; unlimited for at any time
 * @param freezes when it does not run at all
 */
public record Machine(double skew, RateSchedule frameRates, ActivePeriods freezes) {}

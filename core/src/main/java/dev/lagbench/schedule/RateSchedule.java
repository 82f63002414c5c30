package dev.lagbench.schedule;

import dev.lagbench.settings.Nanos;
import java.util.List;
import java.util.function.Consumer;

/** A rate that some entries change for a while. Where they overlap, the last in the list counts. */
public final class RateSchedule {
    /** An entry of the timeline, with its rate in hertz. */
    public record Change(String name, double rate, ActivePeriods periods) {}

    private final double usual;
    private final List<Change> changes;
    private final Consumer<String> met;
    private double rate;
    private long until = Long.MIN_VALUE;

    /** {@code met} is told the name of each change that is found to give another rate than the usual one. */
    public RateSchedule(double usual, List<Change> changes, Consumer<String> met) {
        this.usual = usual;
        this.changes = List.copyOf(changes);
        this.met = met;
    }

    public static RateSchedule steady(double rate) {
        return new RateSchedule(rate, List.of(), name -> {});
    }

    public double usual() {
        return usual;
    }

    public boolean varies() {
        return !changes.isEmpty();
    }

    /** The times that are asked about must never fall. */
    public double at(long time) {
        if (time >= until) {
            moveTo(time);
        }
        return rate;
    }

    /** The first moment at which the rate last given may no longer hold, or {@link Nanos#NEVER}. */
    public long until() {
        return until;
    }

    private void moveTo(long time) {
        rate = usual;
        until = Nanos.NEVER;
        for (int i = changes.size() - 1; i >= 0; i--) {
            Change change = changes.get(i);
            change.periods().forget(time);
            until = Math.min(until, change.periods().nextChange(time));
            if (change.periods().endOf(time) > time) {
                rate = change.rate();
                if (rate != usual) {
                    met.accept(change.name());
                }
                return;
            }
        }
    }
}

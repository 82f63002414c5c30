package dev.lagbench.schedule;

import dev.lagbench.chance.Chance;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Range;

/** The times that a {@link Schedule} comes to in one run, one after another. */
public final class Occurrences {
    private final Schedule schedule;
    private final Chance gaps;
    private final Chance lengths;
    private final long until;
    private long start;
    private long length;

    Occurrences(Schedule schedule, Chance chance, long until) {
        this.schedule = schedule;
        this.gaps = chance.split("gaps");
        this.lengths = chance.split("lengths");
        this.until = until;
        moveTo(schedule.at() == Schedule.RANDOM ? randomStart(chance.split("start")) : schedule.at());
    }

    private long randomStart(Chance chance) {
        Range every = schedule.every();
        long period = every == null ? until : chance.draw(every);
        return chance.draw(new Range(0, Math.max(0, period - 1)));
    }

    /** {@link Nanos#NEVER} when there are no more. */
    public long nextStart() {
        return start;
    }

    /** The length of the one that starts next. */
    public long length() {
        return length;
    }

    public void advance() {
        Range every = schedule.every();
        moveTo(every == null ? Nanos.NEVER : start + gaps.draw(every));
    }

    private void moveTo(long time) {
        start = time < until ? time : Nanos.NEVER;
        length = lengths.draw(schedule.length());
    }
}

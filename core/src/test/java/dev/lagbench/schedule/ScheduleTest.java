package dev.lagbench.schedule;

import static dev.lagbench.settings.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lagbench.chance.Chance;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Range;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ScheduleTest {
    private static final Range INSTANT = Range.exactly(0);

    private static List<Long> starts(Schedule schedule, int run, long until) {
        List<Long> starts = new ArrayList<>();
        for (Occurrences all = schedule.start(Chance.of(1, run), until);
                all.nextStart() != Nanos.NEVER;
                all.advance()) {
            starts.add(all.nextStart());
        }
        return starts;
    }

    @Test
    void everyTwoSecondsOverAMinuteIsThirtyTimesFromARandomPoint() {
        Schedule schedule = new Schedule(Schedule.RANDOM, Range.exactly(2 * SECOND), INSTANT);
        int[] quarters = new int[4];
        for (int run = 0; run < 2000; run++) {
            List<Long> starts = starts(schedule, run, 60 * SECOND);
            assertThat(starts).hasSize(30);
            quarters[(int) (starts.get(0) * 2 / SECOND)]++;
        }
        assertThat(Arrays.stream(quarters))
                .allSatisfy(count -> assertThat(count).isCloseTo(500, within(80)));
    }

    @Test
    void atIsExactAndOnlyStartsBeforeTheEndCount() {
        assertThat(starts(new Schedule(5, Range.exactly(10), INSTANT), 1, 35)).containsExactly(5L, 15L, 25L);
        assertThat(starts(new Schedule(5, null, INSTANT), 1, 35)).containsExactly(5L);
        assertThat(starts(new Schedule(35, null, INSTANT), 1, 35)).isEmpty();
    }

    @Test
    void aRangeDrawsEachGapWhateverTheLengths() {
        Range every = new Range(3 * SECOND, 5 * SECOND);
        List<Long> starts = starts(new Schedule(0, every, INSTANT), 1, 40_000 * SECOND);
        assertThat(starts.size()).isCloseTo(10_000, within(60));
        assertThat(IntStream.range(1, starts.size()).mapToLong(i -> starts.get(i) - starts.get(i - 1)))
                .allMatch(gap -> gap >= 3 * SECOND && gap <= 5 * SECOND)
                .anyMatch(gap -> gap < 3.01 * SECOND)
                .anyMatch(gap -> gap > 4.99 * SECOND);
        assertThat(starts(new Schedule(0, every, new Range(1, SECOND)), 1, 40_000 * SECOND))
                .isEqualTo(starts);
    }

    @Test
    void spellsAreTheUnionThatMarkingEveryInstantGives() {
        for (int run = 0; run < 200; run++) {
            SplittableRandom random = new SplittableRandom(run);
            int endBy = 300 + random.nextInt(200);
            boolean[] held = new boolean[600];
            List<Occurrences> sources = new ArrayList<>();
            for (int source = random.nextInt(4); source > 0; source--) {
                Range every = new Range(1, 1 + random.nextInt(40));
                Schedule schedule = new Schedule(Schedule.RANDOM, every, new Range(0, random.nextInt(12)));
                Chance chance = Chance.of(source, run);
                sources.add(schedule.start(chance, 400));
                for (Occurrences all = schedule.start(chance, 400); all.nextStart() < endBy; all.advance()) {
                    Arrays.fill(
                            held, (int) all.nextStart(), (int) Math.min(endBy, all.nextStart() + all.length()), true);
                }
            }
            ActivePeriods periods = new ActivePeriods(sources, endBy);
            for (int now = 0; now < 500; now += random.nextInt(30)) {
                periods.forget(now);
                int time = now + random.nextInt(100);
                int change = time;
                while (change < held.length && held[change] == held[time]) {
                    change++;
                }
                assertThat(periods.endOf(time)).isEqualTo(held[time] ? change : time);
                assertThat(periods.nextChange(time)).isEqualTo(change == held.length ? Nanos.NEVER : change);
            }
        }
    }

    @Test
    void anEndlessSpellStopsAtTheClip() {
        Schedule overlapping = new Schedule(0, Range.exactly(10), Range.exactly(20));
        ActivePeriods periods = new ActivePeriods(List.of(overlapping.start(Chance.of(1, 1), Nanos.NEVER)), 1000);
        assertThat(periods.endOf(3)).isEqualTo(1000);
    }
}

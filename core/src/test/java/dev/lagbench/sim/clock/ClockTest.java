package dev.lagbench.sim.clock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClockTest {
    private record Due(long at, long order, int id) {}

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void firesInTheOrderOfAPlainPriorityQueue(long seed) {
        // From many in one slot of the wheel to most beyond its reach, with ties at each.
        long step = 1L << (7 * (seed - 1));
        int events = 40;
        int firings = 20_000;
        SplittableRandom gaps = new SplittableRandom(seed);
        PriorityQueue<Due> plain =
                new PriorityQueue<>(Comparator.comparingLong(Due::at).thenComparingLong(Due::order));
        List<String> expected = new ArrayList<>();
        for (int id = 0; id < events; id++) {
            plain.add(new Due(-100 + gaps.nextInt(8) * step, id, id));
        }
        while (!plain.isEmpty()) {
            Due due = plain.remove();
            expected.add(due.id() + "@" + due.at());
            if (expected.size() < firings) {
                plain.add(new Due(due.at() + gaps.nextInt(8) * step, events + expected.size(), due.id()));
            }
        }

        SplittableRandom sameGaps = new SplittableRandom(seed);
        Clock clock = new Clock(-100, 20);
        List<String> fired = new ArrayList<>();
        class Hopper extends Event {
            int id;

            void hop() {
                clock.schedule(clock.now() + sameGaps.nextInt(8) * step, this);
            }

            @Override
            protected void fire() {
                fired.add(id + "@" + clock.now());
                if (fired.size() < firings) {
                    hop();
                }
            }
        }
        for (int id = 0; id < events; id++) {
            Hopper hopper = new Hopper();
            hopper.id = id;
            hopper.hop();
        }
        for (long end = -100; end < 100_000 * step; end += 37 * step) {
            clock.runUntil(end);
        }
        assertThat(fired).isEqualTo(expected);
    }

    @Test
    void stopsShortOfTheEndAndStandsThere() {
        Clock clock = new Clock(0, 1);
        List<Long> fired = new ArrayList<>();
        clock.at(9, () -> fired.add(clock.now()));
        clock.at(10, () -> fired.add(clock.now()));
        clock.runUntil(10);
        assertThat(fired).containsExactly(9L);
        clock.runUntil(5);
        assertThat(clock.now()).isEqualTo(10);
        clock.runUntil(20);
        assertThat(fired).containsExactly(9L, 10L);
        assertThat(clock.now()).isEqualTo(20);
    }

    @Test
    void refusesThePastAndAnEventThatIsStillDue() {
        Clock clock = new Clock(10, 1);
        Event event = new Event() {
            @Override
            protected void fire() {}
        };
        assertThatThrownBy(() -> clock.schedule(9, event)).hasMessageContaining("cannot schedule at 9ns");
        clock.schedule(10, event);
        assertThatThrownBy(() -> clock.schedule(11, event)).hasMessageContaining("already scheduled");
    }
}

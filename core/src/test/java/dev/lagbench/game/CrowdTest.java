package dev.lagbench.game;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CrowdTest {
    @Test
    void theNearestAreThoseThatASortFinds() {
        Random random = new Random(7);
        for (int trial = 0; trial < 200; trial++) {
            // A coarse grid, so that there are many ties.
            State[] states = IntStream.range(0, 2 + random.nextInt(60))
                    .mapToObj(player -> new State(new double[] {random.nextInt(9) - 4.5, 0, random.nextInt(9)}))
                    .toArray(State[]::new);
            int viewer = random.nextInt(states.length);
            int count = random.nextInt(states.length + 2);
            int[] expected = IntStream.range(1, states.length)
                    .mapToObj(step -> (viewer + step) % states.length)
                    .sorted(Comparator.comparingDouble(
                            player -> Field.POSITION.distance(states[viewer], states[player])))
                    .limit(count)
                    .mapToInt(Integer::intValue)
                    .toArray();
            Crowd crowd = new Crowd(states, null);
            assertThat(crowd.nearestTo(viewer, count)).containsExactly(expected);
            Crowd visible = crowd.visibleTo(viewer, count);
            assertThat(IntStream.range(0, states.length)
                            .filter(player -> player != viewer && visible.get(player) != null)
                            .toArray())
                    .containsExactlyInAnyOrder(expected);
        }
    }

    @Test
    void findsWhatASearchOfEveryoneFindsAsPlayersMove() {
        Random random = new Random(1);
        State[] states =
                Stream.generate(() -> new State(new double[3])).limit(40).toArray(State[]::new);
        Crowd crowd = new Crowd(states, null);
        for (int i = 0; i < 2000; i++) {
            int mover = random.nextInt(states.length);
            State me = states[mover];
            me.set(Field.POSITION, random.nextDouble(-30, 30), 0, random.nextDouble(-30, 30));
            crowd.moved(mover);
            int[] expected = IntStream.range(0, states.length)
                    .filter(other -> other != mover && Field.POSITION.distance(me, states[other]) <= 9)
                    .toArray();
            assertThat(crowd.near(me.x(), me.z(), 9, mover)).isEqualTo(expected);
        }
    }
}

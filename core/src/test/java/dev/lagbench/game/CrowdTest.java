package dev.lagbench.game;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CrowdTest {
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

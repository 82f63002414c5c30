package dev.lagbench.link.tcp;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The round trip is 100, so a quarter is 25. */
class ReorderingWindowTest {
    private final ReorderingWindow window = new ReorderingWindow();

    private long size() {
        return window.nanos(new RttEstimator(100), false, 1);
    }

    /** Ten segments are in flight. */
    private long afterNeedlessRetransmission(long newestArrived) {
        window.sawNeedlessRetransmission();
        window.acknowledged(newestArrived, newestArrived + 10);
        return size();
    }

    @Test
    void itGrowsOnceInARoundTripAfterReorderingUpToTheRoundTrip() {
        assertThat(afterNeedlessRetransmission(1)).isEqualTo(25);
        window.sawReordering();
        assertThat(IntStream.of(2, 12, 13, 24, 35).mapToLong(this::afterNeedlessRetransmission))
                .containsExactly(50L, 50L, 75L, 100L, 100L);
    }

    @Test
    void sixteenRecoveriesBringItBack() {
        window.sawReordering();
        afterNeedlessRetransmission(1);
        IntStream.range(0, 15).forEach(i -> window.recovered());
        assertThat(size()).isEqualTo(50);
        window.recovered();
        assertThat(size()).isEqualTo(25);
    }
}

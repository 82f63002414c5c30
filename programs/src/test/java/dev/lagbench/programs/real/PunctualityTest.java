package dev.lagbench.programs.real;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.results.Samples;
import dev.lagbench.settings.Nanos;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PunctualityTest {
    private static boolean spoiled(int late, long byMillis) {
        Punctuality punctuality = new Punctuality(new Samples());
        IntStream.range(0, 1000).forEach(each -> punctuality.accept(each < late ? byMillis * Nanos.MILLI : 0));
        return punctuality.spoiled();
    }

    @Test
    void manyLateDeliveriesOrOneLongStallSpoilARun() {
        assertThat(spoiled(20, 11)).isFalse();
        assertThat(spoiled(21, 11)).isTrue();
        assertThat(spoiled(1, 151)).isTrue();
    }
}

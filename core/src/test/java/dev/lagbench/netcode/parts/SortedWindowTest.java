package dev.lagbench.netcode.parts;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class SortedWindowTest {
    @Test
    void agreesWithSortingTheNewestNumbers() {
        SplittableRandom random = new SplittableRandom(1);
        for (int length = 1; length <= 12; length++) {
            SortedWindow window = new SortedWindow(length);
            double[] added = random.ints(100, -9, 9).asDoubleStream().toArray();
            for (int count = 1; count <= added.length; count++) {
                assertThat(window.get(window.add(added[count - 1]))).isEqualTo(added[count - 1]);
                double[] newest = Arrays.copyOfRange(added, Math.max(0, count - length), count);
                double median = median(newest);
                assertThat(window.median()).isEqualTo(median);
                assertThat(window.medianDeviation())
                        .isEqualTo(median(Arrays.stream(newest)
                                .map(each -> Math.abs(each - median))
                                .toArray()));
            }
        }
    }

    private static double median(double[] values) {
        return Arrays.stream(values).sorted().toArray()[(values.length - 1) / 2];
    }
}

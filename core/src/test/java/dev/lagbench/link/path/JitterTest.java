package dev.lagbench.link.path;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.lagbench.link.Rig;
import dev.lagbench.measure.Metrics;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JitterTest {
    private static final int PACKETS = 200_000;

    private static double[] trips(String network, long gap) {
        return new Rig(network).stream(0, PACKETS * gap, gap).trips();
    }

    private static double mean(double[] values) {
        return Arrays.stream(values).average().orElseThrow();
    }

    private static double covariance(double[] values, int lag) {
        double mean = mean(values);
        return IntStream.range(lag, values.length)
                .mapToDouble(i -> (values[i] - mean) * (values[i - lag] - mean))
                .average()
                .orElseThrow();
    }

    // Uniform: sd = 20 / sqrt 3. Normal: p99 = mean + 2.326 sd.
    // Lognormal: s^2 = ln(1 + 0.4^2), median = 75 / sqrt(1 + 0.4^2), p99 = median * exp(2.326 s).
    // Pareto: a = 1 + sqrt(1 + 7.5^2), least = 75 (a - 1) / a, quantile q = least * (1 - q)^(-1 / a).
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            20ms                                     | 11.547 | 75     | 94.6
            {sd: 10ms, memory: 0}                    | 10     | 75     | 98.26
            {sd: 10ms}                               | 10     | 75     | 98.26
            {sd: 30ms, shape: lognormal, memory: 0}  | 30     | 69.636 | 170.63
            {sd: 30ms, shape: lognormal}             | 30     | 69.636 | 170.63
            {sd: 10ms, shape: pareto, memory: 0}     | 10     | 71.828 | 113.40
            {sd: 10ms, shape: pareto}                | 10     | 71.828 | 113.40
            """)
    void eachShapeHasItsMeanSpreadAndQuantiles(String jitter, double sd, double median, double p99) {
        double[] trips = trips("delay: 75, ordered: false, jitter: " + jitter, 100);
        Arrays.sort(trips);
        assertThat(mean(trips)).isCloseTo(75, withinPercentage(0.5));
        assertThat(Math.sqrt(covariance(trips, 0))).isCloseTo(sd, withinPercentage(2));
        assertThat(trips[PACKETS / 2]).isCloseTo(median, withinPercentage(0.5));
        assertThat(trips[PACKETS / 100 * 99]).isCloseTo(p99, withinPercentage(1.5));
    }

    @ParameterizedTest
    @CsvSource({"100ms, 20, 1, 0.8187", "100ms, 20, 5, 0.3679", "100ms, 100, 1, 0.3679", "0, 20, 1, 0"})
    void likenessFadesWithTimeWhateverThePacketRate(String memory, long gap, int lag, double correlation) {
        double[] trips = trips("delay: 75, ordered: false, jitter: {sd: 10ms, memory: " + memory + "}", gap);
        assertThat(covariance(trips, lag) / covariance(trips, 0)).isCloseTo(correlation, within(0.015));
    }

    @Test
    void noTripIsNegative() {
        double[] trips = trips("delay: 10, jitter: 20, ordered: false", 100);
        // A quarter of -10..30 is cut to zero, and the rest has a mean of 15.
        assertThat(Arrays.stream(trips).min()).hasValue(0);
        assertThat(mean(trips)).isCloseTo(11.25, within(0.1));
    }

    @Test
    void anOrderedPacketWaitsAndAnUnorderedOneOvertakes() {
        // Of two trips, uniform over 40ms and begun 20ms apart, the first ends later one time in 8, by 20/3 ms on
        // average.
        Rig ordered = new Rig("delay: 75, jitter: 20").stream(0, PACKETS * 20, 20);
        assertThat(ordered.received).isEqualTo(ordered.sent);
        assertThat(ordered.count(Metrics.UP.reordered())).isZero();
        assertThat(mean(ordered.trips())).isCloseTo(75 + 20.0 / 3 / 8, within(0.1));

        Rig unordered = new Rig("delay: 75, jitter: 20, ordered: false").stream(0, PACKETS * 20, 20);
        assertThat(unordered.rate(Metrics.UP.reordered())).isCloseTo(0.125, within(0.003));
    }

    /** The log of a trip is linear in two squared normals, and squaring normals squares their correlation. */
    @Test
    void aParetoTripRemembersTheLastInBothOfItsDraws() {
        double[] logs = Arrays.stream(trips("delay: 75, ordered: false, jitter: {sd: 10ms, shape: pareto}", 20))
                .map(Math::log)
                .toArray();
        assertThat(covariance(logs, 1) / covariance(logs, 0)).isCloseTo(Math.exp(-2 * 20.0 / 100), within(0.015));
    }
}

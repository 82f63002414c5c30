package dev.lagbench.link.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.lagbench.link.Networks;
import dev.lagbench.link.Probe;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PresetTest {
    private static String up(String... layers) {
        return Networks.of(layers).describe(Direction.UP);
    }

    @Test
    void eachIsValidAndHidesAnyOther() {
        for (Preset preset : Preset.all()) {
            String keys = "preset: " + preset.name();
            assertThat(Networks.problems(keys)).isEmpty();
            assertThat(up(Networks.written(Network.TYPE, Networks.of(keys)))).isEqualTo(up(keys));
            assertThat(up("preset: 3g", keys))
                    .isEqualTo(up("preset: unreal-bad", keys))
                    .isEqualTo(up(keys));
        }
    }

    @Test
    void keysInItsLayerWinAndEarlierOnesLose() {
        assertThat(up("latency: 10ms, preset: Unity 4G")).isEqualTo("delay 5ms, jitter 20ms, unordered, loss 4%");
        assertThat(up("loss: 9%, up: {preset: unity-4g}")).endsWith("loss 9%");
        assertThat(up("preset: wifi, loss: {rate: 9%}")).endsWith("loss 9% in bursts of 30ms");
        assertThat(up("latency: 10ms, stall: 1s every 9s", "preset: unity-4g"))
                .isEqualTo("delay 100ms, jitter 20ms, unordered, loss 4%, stall 1s every 9s");
        assertThat(Networks.of("up: {preset: 3g}").delayNanos(Direction.DOWN)).isZero();
        assertThat(Networks.problems("preset: wify")).singleElement().asString().contains("did you mean 'wifi'");
    }

    @Test
    void unrealKeepsPacketsInOrder() {
        assertThat(up("preset: unreal-average")).isEqualTo("delay 45ms, jitter 15ms, loss 1%");
        assertThat(up("preset: unreal-bad")).isEqualTo("delay 150ms, jitter 50ms, loss 5%");
    }

    /** Its own figures are 40ms, 6ms and 0.2%; 100ms, 15ms and 2%; and 200ms, 30ms and 10%. */
    @Test
    void eachDirectionHasHalfOfLightyearsFigures() {
        assertThat(up("preset: lightyear-good")).isEqualTo("delay 20ms, jitter 3ms, unordered, loss 0.1%");
        assertThat(up("preset: lightyear-average")).isEqualTo("delay 50ms, jitter 7.5ms, unordered, loss 1%");
        assertThat(up("preset: lightyear-poor")).isEqualTo("delay 100ms, jitter 15ms, unordered, loss 5%");
    }

    @Test
    void unrealKeepsItsRange() {
        // Packets this far apart never wait for each other.
        Probe probe = Probe.of("preset: unreal-bad", 20_000, 100, 40);
        assertThat(probe.quantile(0)).isBetween(100.0, 100.5);
        assertThat(probe.quantile(0.5)).isCloseTo(150, within(2.0));
        assertThat(probe.quantile(1)).isBetween(199.5, 200.0);
    }

    /** The figures are the recordings'. Two trips far apart in time stand for the two directions. */
    @ParameterizedTest
    @CsvSource({"5g,2,18,35", "starlink,1,19,42", "starlink-remote,2,143,191"})
    void fittedPresetsMatchTheirRecordings(String name, int legs, double median, double p99) {
        double[] trips = Arrays.stream(
                        Probe.of("preset: " + name, 41_000, 1000, 40).trips())
                .filter(trip -> trip >= 0)
                .toArray();
        double[] sums = IntStream.range(0, 20_000)
                .mapToDouble(i -> Arrays.stream(trips, i * legs, (i + 1) * legs).sum())
                .sorted()
                .toArray();
        assertThat(sums[10_000]).isCloseTo(median, withinPercentage(5));
        assertThat(sums[19_800]).isCloseTo(p99, withinPercentage(12));
    }
}

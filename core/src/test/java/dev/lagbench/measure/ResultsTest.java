package dev.lagbench.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ResultsTest {
    private static final Catalog CATALOG = new Catalog(List.of(Metrics.COMMANDS, Metrics.RTT));

    private static Results run(int run) {
        Meter meter = new Meter();
        meter.of(Metrics.COMMANDS).add(run);
        meter.of(Metrics.RTT).addNanos(run * 1000L);
        Batches batches = Batches.of(run, meter.toTally(CATALOG, 60_000));
        return new Results(Map.of("a", batches, "b", batches), List.of(new Violation("c", run, 1, 0, "m")), Set.of());
    }

    @Test
    void runsAddUpToTheSameInAnyOrder() {
        List<Results> runs = new ArrayList<>(
                IntStream.rangeClosed(1, 150).mapToObj(ResultsTest::run).toList());
        Results inOrder = runs.stream().reduce(Results::plus).orElseThrow();
        Collections.shuffle(runs, new java.util.Random(1));
        Results shuffled = runs.stream().reduce(Results::plus).orElseThrow();

        assertThat(shuffled.total().each()).isEqualTo(inOrder.total().each()).hasSize(Batches.MOST);
        assertThat(shuffled.violations()).isEqualTo(inOrder.violations()).hasSize(Results.MOST_VIOLATIONS);
        Tally all = shuffled.total().pooled();
        assertThat(all.runs()).isEqualTo(150);
        assertThat(all.playerMinutes()).isEqualTo(300);
        assertThat(all.count("commands")).isEqualTo(150 * 151);
        assertThat(all.distribution("rtt").mean()).isEqualTo(75.5);
    }

    @Test
    void nothingMeasuredGoesUnreported() {
        Meter meter = new Meter();
        meter.of(Metrics.SNAPS).increment();
        assertThatThrownBy(() -> meter.toTally(CATALOG, 1)).hasMessageContaining("snaps");
    }
}

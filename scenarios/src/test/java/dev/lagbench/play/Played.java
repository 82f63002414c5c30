package dev.lagbench.play;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.exec.Runner;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.results.Results;
import dev.lagbench.results.Tally;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenarios.load.Scenarios;
import java.util.Map;
import java.util.TreeMap;

/** What a scenario measured. Playing one also checks what holds of every scenario: invariants, and that parts add up. */
record Played(Results results, Tally tally) {
    /** Plays YAML text, with any number of {@code KEY=VALUE} settings over it. */
    static Played play(String yaml, String... settings) {
        return play(Scenarios.parse(yaml, settings).scenario());
    }

    static Played play(Scenario scenario) {
        Results results = new Runner(scenario).playAll(1, nanos -> {});
        assertThat(results.violations()).isEmpty();
        Played played = new Played(results, results.total().pooled());
        played.checkSums();
        return played;
    }

    private void checkSums() {
        Map<String, Long> sums = new TreeMap<>();
        for (Metric.Counter counter : tally.catalog().counters()) {
            String name = counter.name();
            if (counter.addsUp()) {
                sums.merge(name.substring(0, name.lastIndexOf('.')), count(name), Long::sum);
            }
            // A peer can rewind once for each input of each other peer.
            if (counter.base() != null && !name.startsWith("packets.") && !counter.equals(Metrics.REWINDS)) {
                assertThat(count(name)).as("%s against its base", name).isBetween(0L, count(counter.base()));
            }
        }
        sums.forEach(
                (whole, sum) -> assertThat(sum).as("the parts of %s", whole).isEqualTo(count(whole)));
    }

    Played group(String name) {
        return new Played(results, results.groups().get(name).pooled());
    }

    long count(String counter) {
        return tally.count(counter);
    }

    double rate(String counter) {
        return (double) count(counter) / count(((Metric.Counter) metric(counter)).base());
    }

    /** The parts of a counter that are not zero, by their last name. */
    Map<String, Long> parts(String whole) {
        Map<String, Long> parts = new TreeMap<>();
        for (Metric.Counter counter : tally.catalog().counters()) {
            String name = counter.name();
            int dot = name.lastIndexOf('.');
            if (counter.addsUp() && name.substring(0, dot).equals(whole) && count(name) > 0) {
                parts.put(name.substring(dot + 1), count(name));
            }
        }
        return parts;
    }

    long samples(String histogram) {
        return tally.distribution(histogram).count();
    }

    /** In the histogram's own unit, as are {@link #max} and {@link #mean}. */
    double min(String histogram) {
        return inUnits(histogram, tally.distribution(histogram).quantile(0));
    }

    double max(String histogram) {
        return inUnits(histogram, tally.distribution(histogram).quantile(1));
    }

    double mean(String histogram) {
        return inUnits(histogram, tally.distribution(histogram).mean());
    }

    private double inUnits(String histogram, double steps) {
        assertThat(samples(histogram)).as("samples of %s", histogram).isPositive();
        return steps / ((Metric.Histogram) metric(histogram)).unit().steps();
    }

    private Metric metric(String name) {
        return tally.catalog().find(name).orElseThrow();
    }
}

package dev.lagbench.exec;

import dev.lagbench.scenario.Scenario;

/**
 * Some of a scenario's runs: {@code first}, and every {@code step}th after it, up to {@code last}. Runs are numbered
 * from 1, and may lie past the scenario's own {@code runs}. There are none where {@code first} is past {@code last}.
 */
public record Job(Scenario scenario, int first, int last, int step) {
    public Job {
        if (first < 1 || step < 1) {
            throw new IllegalArgumentException("runs count up from 1");
        }
    }

    /** Every run that the scenario asks for. */
    public static Job all(Scenario scenario) {
        return range(scenario, 1, scenario.runs());
    }

    /** Both ends are included. */
    public static Job range(Scenario scenario, int first, int last) {
        return new Job(scenario, first, last, 1);
    }

    public int count() {
        return first > last ? 0 : (last - first) / step + 1;
    }

    /** The simulated time of it all, which over many long runs is too much for a long. */
    public double nanos() {
        return (double) scenario.durationNanos() * count();
    }

    int run(int index) {
        return first + index * step;
    }
}

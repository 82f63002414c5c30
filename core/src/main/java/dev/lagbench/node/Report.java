package dev.lagbench.node;

import dev.lagbench.measure.Metric;

/** What either end can report. Nothing comes back from a report, so it cannot tell netcode the truth. */
public interface Report {
    /** One of the model's own counters. A part adds to the counter that it stands under too. */
    void count(Metric.Counter counter);

    /** The same, so many times. */
    void count(Metric.Counter counter, int times);

    /** One of the model's own histograms. */
    void record(Metric.Histogram histogram, double value);

    /** The size of a buffer. One past its bound breaks an invariant. */
    void buffer(String name, int size, int bound);
}

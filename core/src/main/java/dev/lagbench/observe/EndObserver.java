package dev.lagbench.observe;

import dev.lagbench.game.StepListener;
import dev.lagbench.measure.Meaning;
import dev.lagbench.measure.Metric;
import dev.lagbench.node.Report;
import dev.lagbench.results.Samples;

/** What is observed alike of a client and of the server's dealings with it. */
abstract class EndObserver implements Report, StepListener {
    final RunContext context;
    final PlayerCounters counters;
    final HostTime hostTime;

    EndObserver(RunContext context, PlayerCounters counters, HostTime hostTime) {
        this.context = context;
        this.counters = counters;
        this.hostTime = hostTime;
    }

    @Override
    public final void count(Metric.Counter counter) {
        if (tally(counter)) {
            counters.listener.counted(counter, null, hostTime.time());
        }
    }

    @Override
    public final void count(Metric.Counter counter, int times) {
        if (counter.addsUp() || counter.meaning().role() == Meaning.Role.FAULT) {
            for (int time = 0; time < times; time++) {
                count(counter);
            }
        } else if (times > 0 && context.playing(hostTime.time())) {
            counters.of(counter).add(times);
        }
    }

    /** Counts it if this is play, and says whether it is. */
    final boolean tally(Metric.Counter counter) {
        boolean playing = context.playing(hostTime.time());
        if (playing) {
            counters.count(counter);
        }
        return playing;
    }

    @Override
    public final void record(Metric.Histogram histogram, double value) {
        long largest = Samples.largest(histogram.unit());
        if (!(value >= 0 && value <= (double) largest)) {
            throw new IllegalArgumentException(
                    "'" + histogram.name() + "' takes numbers from zero up to " + largest + ", not " + value);
        }
        if (context.playing(hostTime.time())) {
            counters.of(histogram).add(Math.round(value * histogram.unit().steps()));
        }
    }

    @Override
    public final void buffer(String name, int size, int bound) {
        if (size > bound) {
            counters.violation("bounded_buffers", "'" + name + "' holds " + size + ", past its bound of " + bound);
        }
    }

    @Override
    public final void mistake(String check, String message) {
        counters.violation(check, message);
    }
}

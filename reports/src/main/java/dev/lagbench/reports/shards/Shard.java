package dev.lagbench.reports.shards;

import dev.lagbench.exec.Job;
import dev.lagbench.scenario.Scenario;
import java.util.ArrayList;
import java.util.List;

/** One of {@code count} shares of some work, numbered from 1. */
public record Shard(int index, int count) {
    public static final int MOST = 100_000;

    public Shard {
        if (index < 1 || index > count || count > MOST) {
            throw new IllegalArgumentException("there is no shard " + index + "/" + count);
        }
    }

    /** Runs are dealt out like cards, and the deal goes on from one scenario to the next, so shares are even. */
    public List<Job> jobs(List<Scenario> scenarios) {
        List<Job> jobs = new ArrayList<>();
        long dealt = 0;
        for (Scenario scenario : scenarios) {
            jobs.add(new Job(scenario, Math.floorMod(index - 1 - dealt, count) + 1, scenario.runs(), count));
            dealt += scenario.runs();
        }
        return jobs;
    }

    @Override
    public String toString() {
        return index + "/" + count;
    }
}

package dev.lagbench.reports;

import dev.lagbench.explain.story.Incident;
import dev.lagbench.measure.Meaning;
import dev.lagbench.measure.Metric;
import dev.lagbench.results.Results;
import dev.lagbench.results.Tally;
import java.util.List;

/** One form of what {@code bench explain} prints. It writes as it goes, or keeps a bounded amount. */
public interface Explanation {
    /**
     * The run that is explained.
     *
     * @param groups the name of each player's group, in the players' order
     */
    record Heading(String scenario, int run, int runs, boolean worst, List<String> groups) {}

    /** Incidents come in order of time. */
    void add(Incident incident);

    /** The filters kept {@code hidden} incidents out. */
    void finish(long hidden, Results results);

    /** The faults and the user's own counters that this run counted. */
    static List<Metric.Counter> counted(Tally run) {
        return run.catalog().counters().stream()
                .filter(counter -> counter.meaning().role() == Meaning.Role.FAULT
                        || counter.meaning().own())
                .filter(counter -> run.count(counter.name()) > 0)
                .toList();
    }
}

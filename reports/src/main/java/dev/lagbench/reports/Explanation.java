package dev.lagbench.reports;

import dev.lagbench.measure.Violation;
import dev.lagbench.story.Incident;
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
    void finish(long hidden, List<Violation> violations);
}

package dev.lagbench.scenario;

import dev.lagbench.game.Rules;
import dev.lagbench.measure.Metric;
import dev.lagbench.node.Netcode;
import dev.lagbench.node.NetcodeType;
import dev.lagbench.results.Results;
import dev.lagbench.settings.Values;
import java.util.List;
import java.util.function.LongConsumer;

/** A user's own programs, which stand in place of a netcode model and a game, and play each run themselves. */
public interface ProgramModel extends NetcodeType {
    /** Among what {@link Results#touched} holds, this comes before the name of each pattern that matched a line. */
    String SEEN = "watch.";

    /** Among what {@link Results#touched} holds, this says that a run went differently when it was played again. */
    String NOT_REPEATABLE = "not repeatable";

    /** What the programs' output feeds, and what their clock measures. */
    List<Metric> metrics();

    /** The metrics that count lines of output. */
    List<Metric> watched();

    /** Whether a run that is played again ought to give the same results. */
    boolean repeatable();

    /** Runs are numbered from 1. {@code progress} is told of each stretch of play, in nanoseconds. */
    Results play(Scenario scenario, int run, LongConsumer progress);

    @Override
    default Netcode create(Values settings, Rules rules) {
        throw new UnsupportedOperationException("programs have no ends in the bench");
    }
}

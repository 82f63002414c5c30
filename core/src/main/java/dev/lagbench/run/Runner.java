package dev.lagbench.run;

import dev.lagbench.game.CodeFailure;
import dev.lagbench.game.Walls;
import dev.lagbench.measure.Results;
import dev.lagbench.measure.Tally;
import dev.lagbench.measure.Violation;
import dev.lagbench.node.Netcode;
import dev.lagbench.node.PeerNetcode;
import dev.lagbench.time.Nanos;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Plays the runs of scenarios on several threads. The results do not depend on how many. */
public final class Runner {
    private final Blueprint blueprint;

    public Runner(Scenario scenario) {
        this.blueprint = Blueprint.of(scenario);
    }

    /** Takes the results of the job at an index. */
    public interface Receiver<E extends Exception> {
        void accept(int index, Results results) throws E;
    }

    /** Plays one run alone, numbered from 1. */
    public Results play(int run) {
        return play(run, nanos -> {});
    }

    

    Results play(int run, LongConsumer progress) {
        return new Run(blueprint, run).play(progress);
    }

    /** Plays every run. {@code progress} is told, from any thread, of each stretch of simulated nanoseconds done. */
    public Results playAll(int threads, LongConsumer progress) {
        return playAll(List.of(Job.all(blueprint.scenario())), threads, progress).get(0);
    }

    /** Plays many jobs on one pool of threads, and keeps the results of each. */
    public static List<Results> playAll(List<Job> jobs, int threads, LongConsumer progress) {
        List<Results> all = new ArrayList<>();
        playEach(jobs, threads, progress, (index, results) -> all.add(results));
        return all;
    }

    /**
     * Plays many jobs on one pool of threads. The calling thread hands each job's results to the receiver, in order,
     * while later jobs play on. Only a few are held at once. A job with no runs gives {@link Results#NONE}.
     */
    public static <E extends Exception> void playEach(
            List<Job> jobs, int threads, LongConsumer progress, Receiver<E> receiver) throws E {
        try (Pool pool = new Pool(jobs, threads, progress)) {
            pool.start();
            for (int index = 0; index < jobs.size(); index++) {
                receiver.accept(index, pool.take());
            }
        }
    }
}

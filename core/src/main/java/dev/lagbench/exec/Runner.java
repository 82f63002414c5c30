package dev.lagbench.exec;

import dev.lagbench.results.Results;
import dev.lagbench.scenario.ProgramModel;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.sim.Run;
import dev.lagbench.sim.RunPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.LongConsumer;

/** Plays the runs of scenarios on several threads. The results do not depend on how many. */
public final class Runner {
    private final Scenario scenario;
    private final BiFunction<Integer, LongConsumer, Results> player;

    public Runner(Scenario scenario) {
        this.scenario = scenario;
        if (scenario.model() instanceof ProgramModel programs) {
            player = (run, progress) -> programs.play(scenario, run, progress);
        } else {
            RunPlan plan = RunPlan.of(scenario);
            player = (run, progress) -> new Run(plan, run).play(progress);
        }
    }

    /** One that plays each run with this function of its number and of where its progress goes. */
    public Runner(Scenario scenario, BiFunction<Integer, LongConsumer, Results> player) {
        this.scenario = scenario;
        this.player = player;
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
        return player.apply(run, progress);
    }

    /** Plays every run. {@code progress} is told, from any thread, of each stretch of simulated nanoseconds done. */
    public Results playAll(int threads, LongConsumer progress) {
        return playAll(List.of(Job.all(scenario)), threads, progress).get(0);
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
        playEach(jobs, Runner::new, threads, progress, receiver);
    }

    /** The same, with the runner that is made for each job's scenario, on the thread of its first run. */
    public static <E extends Exception> void playEach(
            List<Job> jobs,
            Function<Scenario, Runner> runners,
            int threads,
            LongConsumer progress,
            Receiver<E> receiver)
            throws E {
        try (Pool pool = new Pool(jobs, runners, threads, progress)) {
            pool.start();
            for (int index = 0; index < jobs.size(); index++) {
                receiver.accept(index, pool.take());
            }
        }
    }
}

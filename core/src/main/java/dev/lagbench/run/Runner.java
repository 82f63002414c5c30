package dev.lagbench.run;

import dev.lagbench.explain.Commentary;
import dev.lagbench.explain.Highlights;
import dev.lagbench.explain.Recorder;
import dev.lagbench.game.CodeFailure;
import dev.lagbench.game.Walls;
import dev.lagbench.measure.Results;
import dev.lagbench.measure.Tally;
import dev.lagbench.measure.Violation;
import dev.lagbench.node.Netcode;
import dev.lagbench.node.PeerNetcode;
import dev.lagbench.story.Incident;
import dev.lagbench.story.Limits;
import dev.lagbench.story.Story;
import dev.lagbench.story.Stretch;
import dev.lagbench.time.Nanos;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Plays the runs of scenarios on several threads. The results do not depend on how many. */
public final class Runner {
    /** A recorder keeps about 200kB for each player after 20s, so a page shows only the start of a larger crowd's run. */
    private static final int MOST_RECORDED_AT_LENGTH = 400;

    private static final double CROWD_SECONDS = 5;

    private final Scenario scenario;
    private final Blueprint blueprint;

    public Runner(Scenario scenario) {
        this.scenario = scenario;
        Watchdog.progressed();
        Netcode netcode;
        try {
            netcode = scenario.model().create(scenario.netcode(), scenario.rules());
        } catch (RuntimeException | Error thrown) {
            throw CodeFailure.of(thrown, Runner.class);
        }
        if (netcode instanceof PeerNetcode != scenario.model().serverless()) {
            throw new CodeFailure(scenario.model().name()
                    + ".serverless() must be true where create() gives a PeerNetcode, and only there");
        }
        this.blueprint = Blueprint.of(scenario, netcode);
    }

    /** Takes the results of the job at an index. */
    public interface Receiver<E extends Exception> {
        void accept(int index, Results results) throws E;
    }

    /** Plays one run alone, numbered from 1. */
    public Results play(int run) {
        return play(run, nanos -> {});
    }

    /** Plays one run again, numbered from 1, and keeps its most eventful parts. */
    public Story record(int run, Limits limits) {
        Highlights highlights = new Highlights(limits);
        Run again = new Run(blueprint, run);
        Recorder recorder = again.recorder(highlights);
        double seconds =
                (double) limits.work() / scenario.players() / scenario.rules().tickRate();
        long until = Math.min(scenario.durationNanos(), Recorder.wholeChunks(seconds));
        List<Violation> violations = until < scenario.durationNanos()
                ? again.playUntil(until)
                : again.play(nanos -> {}).violations();
        recorder.finish();
        return new Story(
                run,
                scenario.groupNames(),
                scenario.model().serverless(),
                scenario.durationNanos(),
                until,
                highlights.incidents().stream()
                        .map(new RemedyCheck(scenario, run)::checked)
                        .toList(),
                highlights.incidentsSeen(),
                highlights.stretches(),
                Walls.ends(scenario.rules()).stream()
                        .map(ends -> new Story.Wall(
                                ends.get(0).x(),
                                ends.get(0).z(),
                                ends.get(1).x(),
                                ends.get(1).z()))
                        .toList(),
                violations);
    }

    /**
     * Plays one run again, and hands over every incident, in order of time, once its whole chain is known. Nothing is
     * kept, so the run may be of any length.
     *
     * @param stretches takes all of each player's play, a few seconds at a time; null where that is not wanted
     */
    public Results explain(
            int run, Consumer<Incident> incidents, @Nullable Consumer<Stretch> stretches, LongConsumer progress) {
        Run again = new Run(blueprint, run);
        RemedyCheck remedies = new RemedyCheck(scenario, run);
        Recorder recorder = again.recorder(new Commentary(each -> incidents.accept(remedies.checked(each)), stretches));
        Results results = again.play(progress);
        recorder.finish();
        return results;
    }

    /** For a page about this scenario: little work beside that of playing every run. */
    public Limits pageLimits() {
        double ticks = scenario.rules().tickRate() * (double) scenario.durationNanos() / Nanos.SECOND;
        Limits limits = Limits.forPage(ticks * scenario.players() * scenario.runs());
        if (scenario.players() <= MOST_RECORDED_AT_LENGTH) {
            return limits;
        }
        long brief = (long) (CROWD_SECONDS * scenario.rules().tickRate() * scenario.players());
        return new Limits(limits.chunks(), limits.incidents(), Math.min(limits.work(), brief));
    }

    Tally measureUntil(int run, long time) {
        return new Run(blueprint, run).measureUntil(time);
    }

    Results play(int run, LongConsumer progress) {
        return new Run(blueprint, run).play(progress);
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
        try (Pool pool = new Pool(jobs, threads, progress)) {
            pool.start();
            for (int index = 0; index < jobs.size(); index++) {
                receiver.accept(index, pool.take());
            }
        }
    }
}

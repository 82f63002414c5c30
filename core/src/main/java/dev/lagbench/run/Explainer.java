package dev.lagbench.run;

import dev.lagbench.explain.Audience;
import dev.lagbench.explain.Commentary;
import java.util.function.Consumer;
import dev.lagbench.explain.Highlights;
import dev.lagbench.story.Incident;
import dev.lagbench.explain.Knobs;
import dev.lagbench.story.Limits;
import java.util.List;
import java.util.function.LongConsumer;
import dev.lagbench.time.Nanos;
import org.jspecify.annotations.Nullable;
import dev.lagbench.explain.Recorder;
import dev.lagbench.measure.Results;
import dev.lagbench.story.Story;
import dev.lagbench.story.Stretch;
import dev.lagbench.measure.Violation;
import dev.lagbench.game.Walls;

/** Plays a run of a scenario again with a recorder listening. Runs are numbered from 1. */
public final class Explainer {
    /** A recorder keeps about 200kB for each player after 20s, so a page shows only the start of a larger crowd's run. */
    private static final int MOST_RECORDED_AT_LENGTH = 400;

    private static final double CROWD_SECONDS = 5;

    private final Scenario scenario;
    private final Blueprint blueprint;

    public Explainer(Scenario scenario) {
        this.scenario = scenario;
        this.blueprint = Blueprint.of(scenario);
    }

    /** Keeps the run's most eventful parts. */
    public Story record(int run, Limits limits) {
        Highlights highlights = new Highlights(limits);
        Run again = new Run(blueprint, run);
        Recorder recorder = attachRecorder(again, highlights);
        double seconds = (double) limits.work() / scenario.players() / scenario.rules().tickRate();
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
                highlights.incidents().stream().map(new RemedyCheck(scenario, run)::checked).toList(),
                highlights.incidentsSeen(),
                highlights.stretches(),
                Walls.ends(scenario.rules()).stream()
                        .map(ends -> new Story.Wall(ends.get(0).x(), ends.get(0).z(), ends.get(1).x(), ends.get(1).z()))
                        .toList(),
                violations);
    }

    /**
     * Hands over every incident, in order of time, once its whole chain is known. Nothing is kept, so the run may be of
     * any length.
     *
     * @param stretches takes all of each player's play, a few seconds at a time; null where that is not wanted
     */
    public Results explain(
            int run, Consumer<Incident> incidents, @Nullable Consumer<Stretch> stretches, LongConsumer progress) {
        Run again = new Run(blueprint, run);
        RemedyCheck remedies = new RemedyCheck(scenario, run);
        Recorder recorder =
                attachRecorder(again, new Commentary(each -> incidents.accept(remedies.checked(each)), stretches));
        Results results = again.play(progress);
        recorder.finish();
        return results;
    }

    private Recorder attachRecorder(Run run, Audience audience) {
        Knobs knobs = new Knobs(scenario.model().block(scenario.rules()), scenario.netcode());
        Recorder recorder = new Recorder(run.context(), knobs, scenario.model().serverless(), audience);
        run.attach(recorder);
        recorder.start();
        return recorder;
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
}

package dev.lagbench.explain;

import dev.lagbench.explain.narrate.Highlights;
import dev.lagbench.explain.narrate.IncidentStream;
import dev.lagbench.explain.record.ModelSettings;
import dev.lagbench.explain.record.Recorder;
import dev.lagbench.explain.record.RecordingSink;
import dev.lagbench.explain.story.Incident;
import dev.lagbench.explain.story.RecordingLimits;
import dev.lagbench.explain.story.Story;
import dev.lagbench.explain.story.Stretch;
import dev.lagbench.game.Walls;
import dev.lagbench.results.Catalog;
import dev.lagbench.results.Results;
import dev.lagbench.results.Violation;
import dev.lagbench.scenario.ProgramModel;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.settings.Nanos;
import dev.lagbench.sim.Run;
import dev.lagbench.sim.RunPlan;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Plays a run of a scenario again with a recorder listening. Runs are numbered from 1. */
public final class Explainer {
    /** A recorder keeps about 200kB for each player after 20s, so a page shows only the start of a larger crowd's run. */
    private static final int MOST_RECORDED_AT_LENGTH = 400;

    private static final double CROWD_SECONDS = 5;

    private final Scenario scenario;

    public Explainer(Scenario scenario) {
        this.scenario = scenario;
    }

    /** Keeps the run's most eventful parts. */
    public Story record(int run, RecordingLimits limits) {
        if (scenario.model() instanceof RecordedRuns runs) {
            return runs.recorded(scenario, run, nanos -> {});
        }
        Highlights highlights = new Highlights(limits);
        Run again = new Run(RunPlan.of(scenario), run);
        Recorder recorder = attachRecorder(again, highlights);
        long until = recordedUntil(limits);
        List<Violation> violations = until < scenario.durationNanos()
                ? again.playUntil(until)
                : again.play(nanos -> {}).violations();
        recorder.finish();
        return story(run, until, highlights, violations);
    }

    /** Whether {@link #record} would play a run to its end. */
    public boolean recordsAll(RecordingLimits limits) {
        return !(scenario.model() instanceof ProgramModel) && recordedUntil(limits) == scenario.durationNanos();
    }

    /** Where {@link #recordsAll}, gives a run's results, and hands over what {@link #record} would give. */
    public Results playRecorded(int run, RecordingLimits limits, LongConsumer progress, Consumer<Story> story) {
        Highlights highlights = new Highlights(limits);
        Results results = playInto(highlights, run, progress);
        story.accept(story(run, scenario.durationNanos(), highlights, results.violations()));
        return results;
    }

    private long recordedUntil(RecordingLimits limits) {
        double seconds =
                (double) limits.work() / scenario.players() / scenario.rules().tickRate();
        return Math.min(scenario.durationNanos(), Recorder.wholeChunks(seconds));
    }

    private Story story(int run, long until, Highlights highlights, List<Violation> violations) {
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
                violations,
                null);
    }

    /** As {@link #explain}, from what was kept of a run of programs. */
    public static Results retell(
            Story story, Catalog catalog, Consumer<Incident> incidents, @Nullable Consumer<Stretch> stretches) {
        story.incidents().forEach(incidents);
        if (stretches != null) {
            story.stretches().forEach(stretches);
        }
        return Objects.requireNonNull(story.transcript()).results().restore(catalog);
    }

    /**
     * Hands over every incident, in order of time, once its whole chain is known. Nothing is kept, so the run may be of
     * any length.
     *
     * @param stretches takes all of each player's play, a few seconds at a time; null where that is not wanted
     */
    public Results explain(
            int run, Consumer<Incident> incidents, @Nullable Consumer<Stretch> stretches, LongConsumer progress) {
        if (scenario.model() instanceof RecordedRuns runs) {
            return retell(runs.recorded(scenario, run, progress), scenario.catalog(), incidents, stretches);
        }
        RemedyCheck remedies = new RemedyCheck(scenario, run);
        return playInto(new IncidentStream(each -> incidents.accept(remedies.checked(each)), stretches), run, progress);
    }

    private Results playInto(RecordingSink sink, int run, LongConsumer progress) {
        Run again = new Run(RunPlan.of(scenario), run);
        Recorder recorder = attachRecorder(again, sink);
        Results results = again.play(progress);
        recorder.finish();
        return results;
    }

    private Recorder attachRecorder(Run run, RecordingSink sink) {
        ModelSettings modelSettings = new ModelSettings(
                scenario.model().block(scenario.rules()), scenario.netcode(), scenario.groupOfEachPlayer());
        Recorder recorder =
                new Recorder(run.context(), modelSettings, scenario.model().serverless(), sink);
        run.attach(recorder);
        recorder.start();
        return recorder;
    }

    /** For a page about this scenario: little work beside that of playing every run. */
    public RecordingLimits pageLimits() {
        double ticks = scenario.rules().tickRate() * (double) scenario.durationNanos() / Nanos.SECOND;
        RecordingLimits limits = RecordingLimits.forPage(ticks * scenario.players() * scenario.runs());
        if (scenario.players() <= MOST_RECORDED_AT_LENGTH) {
            return limits;
        }
        long brief = (long) (CROWD_SECONDS * scenario.rules().tickRate() * scenario.players());
        return new RecordingLimits(limits.chunks(), limits.incidents(), Math.min(limits.work(), brief));
    }
}

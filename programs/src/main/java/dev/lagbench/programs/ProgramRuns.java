package dev.lagbench.programs;

import dev.lagbench.explain.RecordedRuns;
import dev.lagbench.explain.story.Story;
import dev.lagbench.game.Declarations;
import dev.lagbench.game.Game;
import dev.lagbench.game.GameType;
import dev.lagbench.game.Rules;
import dev.lagbench.measure.Metric;
import dev.lagbench.programs.monitor.RunMonitor;
import dev.lagbench.programs.monitor.Trouble;
import dev.lagbench.results.Results;
import dev.lagbench.results.WorstRun;
import dev.lagbench.scenario.ProgramModel;
import dev.lagbench.scenario.Registry;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.settings.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plays the runs of one scenario's programs, and keeps the recording of the worst. */
public final class ProgramRuns implements ProgramModel, RecordedRuns {
    private final Programs programs;
    private final ProgramClock clock;
    private WorstRun worst = WorstRun.NONE;
    private @Nullable Scenario keptOf;
    private @Nullable Story kept;
    private boolean differed;

    public ProgramRuns(Programs programs, ProgramClock clock) {
        this.programs = programs;
        this.clock = clock;
    }

    /** The programs are the game, so the scenario's own has nothing in it. */
    public static Rules noRules() {
        return Registry.defaultRules(new GameType() {
            @Override
            public Game create(Values settings, Declarations declare) {
                return (state, controls, step) -> {};
            }
        });
    }

    public ProgramClock clock() {
        return clock;
    }

    public Programs programs() {
        return programs;
    }

    @Override
    public String name() {
        return "programs";
    }

    @Override
    public List<Metric> metrics() {
        List<Metric> metrics = new ArrayList<>();
        for (Watch watch : programs.watches()) {
            metrics.add(watch.metric());
            if (watch.metric() instanceof Metric.Counter counter && !watch.fromServer()) {
                Stream.of(Trouble.values()).forEach(trouble -> metrics.add(trouble.partOf(counter)));
            }
        }
        Stream.of(Trouble.values()).forEach(trouble -> metrics.add(trouble.time()));
        metrics.addAll(clock.metrics());
        return metrics;
    }

    @Override
    public List<Metric> watched() {
        return programs.watches().stream().map(Watch::metric).toList();
    }

    @Override
    public boolean repeatable() {
        return clock.repeatable();
    }

    @Override
    public Results play(Scenario scenario, int run, LongConsumer progress) {
        RunMonitor played = clock.play(programs, scenario, run, progress);
        Results results = played.results();
        synchronized (this) {
            differed |= results.touched().contains(ProgramModel.NOT_REPEATABLE);
            // A hunt plays these programs under many timelines.
            worst = scenario.equals(keptOf) ? worst.plus(results.worst()) : results.worst();
            keptOf = scenario;
            if (worst.overall().run() == run) {
                kept = played.story(results);
            }
        }
        return results;
    }

    @Override
    public Story recorded(Scenario scenario, int run, LongConsumer progress) {
        synchronized (this) {
            if (kept != null && scenario.equals(keptOf) && (kept.run() == run || differed || !clock.repeatable())) {
                return kept;
            }
        }
        RunMonitor played = clock.play(programs, scenario, run, progress);
        return played.story(played.results());
    }
}

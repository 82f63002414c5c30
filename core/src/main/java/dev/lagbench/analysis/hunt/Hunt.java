package dev.lagbench.analysis.hunt;

import dev.lagbench.analysis.expect.Expectation;
import dev.lagbench.analysis.expect.Experiment;
import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.game.CodeFailure;
import dev.lagbench.scenario.PlainSettings;
import dev.lagbench.scenario.Scenario;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Searches for faults that break a scenario, and shrinks the first that it finds. */
public final class Hunt {
    /** Is told how the hunt goes. */
    public interface Watcher {
        /** A trial has been played. Any thread may call this. */
        default void tried() {}

        /** The best find so far, before shrinking is over. */
        default void found(HuntResult soFar) {}
    }

    private final BaseScenario original;
    private final ScenarioSource scenarioSource;
    private final int threads;

    /** Throws {@link BadValue} if the bounds do not suit the scenario. */
    public Hunt(Experiment experiment, ScenarioSource scenarioSource, int threads) {
        this.original = new BaseScenario(experiment.settings(), experiment, Bounds.handledBy(experiment));
        this.scenarioSource = scenarioSource;
        this.threads = threads;
    }

    public HuntResult run(Budget budget, Watcher watcher) {
        Scenario scenario = original.scenario();
        ScenarioReport plain = ScenarioReport.of(
                original.experiment(), BaseScenario.results(scenario, scenario.runs(), threads), List.of());
        if (!plain.repeatable()) {
            throw new CodeFailure(
                    "these programs went differently when a run was played again, so a hunt could not reproduce what it found");
        }
        if (!plain.passed()) {
            return new HuntResult(scenario.name(), Failure.in(plain), Coverage.NONE, null, List.of());
        }
        List<String> doubts = plain.expectations().stream()
                .filter(each -> !each.proven() && !Failure.needsOneEvent(each.expectation()))
                .filter(each ->
                        each.runsToProve().isPresent() || each.interval().isEmpty())
                .map(each -> Failure.nameOf(each.expectation()))
                .toList();
        Search search = new Search(original, true, budget, watcher::tried);
        Function<Find, HuntResult> outcome = find -> new HuntResult(
                scenario.name(),
                List.of(),
                new Coverage(find.trial(), 0, Map.of(), List.of()),
                find,
                doubts.stream().filter(find.failure().name()::equals).toList());
        return search.run(threads)
                .map(hit -> outcome.apply(shrink(hit, find -> watcher.found(outcome.apply(find)))))
                .orElseGet(() -> new HuntResult(scenario.name(), List.of(), search.tried(), null, doubts));
    }

    /** The first trial that fails, by this search or, without {@code aims}, by one that draws everything uniformly. */
    public Optional<Long> firstFailure(Budget budget, boolean aims) {
        return new Search(original, aims, budget, () -> {}).run(threads).map(Search.Hit::trial);
    }

    private Find shrink(Search.Hit hit, Consumer<Find> onBetter) {
        FailingCase first = new FailingCase(stageFor(hit.failure()), hit.faults());
        BiConsumer<FailingCase, Failure> keep = (found, failure) -> onBetter.accept(new Find(
                hit.trial(),
                false,
                found.stage().settingsWith(found.faults()),
                failure,
                null,
                described(found),
                List.of(),
                List.of(),
                Find.Size.of(first),
                Find.Size.of(found)));
        keep.accept(first, hit.failure());
        SmallestCase best = new SmallestCase(first, hit.failure(), threads, keep);
        FaultShrinker faults = new FaultShrinker(best);
        ScenarioShrinker stage = new ScenarioShrinker(best, scenarioSource);
        if (hit.failure().needsOneEvent()) {
            // A smaller scenario makes every later step cheaper.
            stage.shrink();
            faults.shrink();
            stage.shrink();
            faults.shrink();
        } else {
            faults.shrink();
            stage.shrink();
        }
        FailingCase found = best.get();
        return new Find(
                hit.trial(),
                true,
                found.stage().settingsWith(found.faults()),
                best.failure(),
                FindDescription.without(best),
                described(found),
                FindDescription.edges(best),
                FindDescription.incidents(found, best.failure()),
                Find.Size.of(first),
                Find.Size.of(found));
    }

    private static List<String> described(FailingCase found) {
        return found.faults().stream()
                .map(fault -> fault.describe(found.stage().scenario().players()))
                .toList();
    }

    /** The scenario in few words, expecting only what failed. */
    private BaseScenario stageFor(Failure failure) {
        Expectation line = failure.line();
        Map<String, Object> settings = PlainSettings.keys(original.settings());
        settings.keySet().removeAll(Set.of(Bounds.SETTING.name(), "gate"));
        String name = original.scenario().name();
        settings.put(
                "name",
                name.codePoints().limit(200).mapToObj(Character::toString).collect(Collectors.joining()) + " (found)");
        settings.put("expect", line != null && line.group() == null ? List.of(line.rule()) : List.of());
        List<Object> groups = PlainSettings.items(settings.get("players"));
        groups.replaceAll(group -> PlainSettings.with(
                group,
                "expect",
                line != null && Objects.equals(PlainSettings.keys(group).get("name"), line.group())
                        ? List.of(line.rule())
                        : null));
        settings.put("players", groups);
        Map<String, Object> brief = RedundantSettings.of(settings, scenarioSource);
        Experiment loaded = scenarioSource
                .load(brief)
                .orElseThrow(() -> new IllegalStateException("the resolved scenario does not load"));
        return new BaseScenario(brief, loaded, original.bounds());
    }

    /** Whether a written find, loaded afresh, fails as the hunt says. */
    public static boolean reproduces(Experiment written, Failure failure, int threads) {
        return new FailingCase(new BaseScenario(written.settings(), written, Bounds.of(written)), List.of())
                .play(threads)
                .like(failure)
                .isPresent();
    }
}

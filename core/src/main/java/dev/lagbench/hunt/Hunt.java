package dev.lagbench.hunt;

import dev.lagbench.run.Scenario;
import dev.lagbench.settings.Plain;
import dev.lagbench.study.Expectation;
import dev.lagbench.study.Experiment;
import dev.lagbench.study.Report;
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
        default void found(Outcome soFar) {}
    }

    private final Stage original;
    private final Quarry quarry;
    private final int threads;

    /** Throws {@link BadValue} if the bounds do not suit the scenario. */
    public Hunt(Experiment experiment, Quarry quarry, int threads) {
        this.original = new Stage(experiment.settings(), experiment, Bounds.handledBy(experiment));
        this.quarry = quarry;
        this.threads = threads;
    }

    public Outcome run(Budget budget, Watcher watcher) {
        Scenario scenario = original.scenario();
        Report plain = Report.of(original.experiment(), Stage.results(scenario, scenario.runs(), threads), List.of());
        if (!plain.passed()) {
            return new Outcome(scenario.name(), Failure.in(plain), Tried.NONE, null, List.of());
        }
        List<String> doubts = plain.expectations().stream()
                .filter(each -> !each.proven() && !Failure.needsOneEvent(each.expectation()))
                .filter(each ->
                        each.runsToProve().isPresent() || each.interval().isEmpty())
                .map(each -> Failure.nameOf(each.expectation()))
                .toList();
        Search search = new Search(original, true, budget, watcher::tried);
        Function<Find, Outcome> outcome = find -> new Outcome(
                scenario.name(),
                List.of(),
                new Tried(find.trial(), 0, Map.of(), List.of()),
                find,
                doubts.stream().filter(find.failure().name()::equals).toList());
        return search.run(threads)
                .map(hit -> outcome.apply(shrink(hit, find -> watcher.found(outcome.apply(find)))))
                .orElseGet(() -> new Outcome(scenario.name(), List.of(), search.tried(), null, doubts));
    }

    /** The first trial that fails, by this search or, without {@code aims}, by one that draws everything uniformly. */
    public Optional<Long> firstFailure(Budget budget, boolean aims) {
        return new Search(original, aims, budget, () -> {}).run(threads).map(Search.Hit::trial);
    }

    private Find shrink(Search.Hit hit, Consumer<Find> onBetter) {
        Case first = new Case(stageFor(hit.failure()), hit.faults());
        BiConsumer<Case, Failure> keep = (found, failure) -> onBetter.accept(new Find(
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
        Best best = new Best(first, hit.failure(), threads, keep);
        FaultShrinker faults = new FaultShrinker(best);
        StageShrinker stage = new StageShrinker(best, quarry);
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
        Case found = best.get();
        return new Find(
                hit.trial(),
                true,
                found.stage().settingsWith(found.faults()),
                best.failure(),
                Account.without(best),
                described(found),
                Account.edges(best),
                Account.incidents(found, best.failure()),
                Find.Size.of(first),
                Find.Size.of(found));
    }

    private static List<String> described(Case found) {
        return found.faults().stream()
                .map(fault -> fault.describe(found.stage().scenario().players()))
                .toList();
    }

    /** The scenario in few words, expecting only what failed. */
    private Stage stageFor(Failure failure) {
        Expectation line = failure.line();
        Map<String, Object> settings = Plain.keys(original.settings());
        settings.keySet().removeAll(Set.of(Bounds.SETTING.name(), "gate"));
        String name = original.scenario().name();
        settings.put(
                "name",
                name.codePoints().limit(200).mapToObj(Character::toString).collect(Collectors.joining()) + " (found)");
        settings.put("expect", line != null && line.group() == null ? List.of(line.rule()) : List.of());
        List<Object> groups = Plain.items(settings.get("players"));
        groups.replaceAll(group -> Plain.with(
                group,
                "expect",
                line != null && Objects.equals(Plain.keys(group).get("name"), line.group())
                        ? List.of(line.rule())
                        : null));
        settings.put("players", groups);
        Map<String, Object> brief = Brevity.of(settings, quarry);
        Experiment loaded =
                quarry.load(brief).orElseThrow(() -> new IllegalStateException("the resolved scenario does not load"));
        return new Stage(brief, loaded, original.bounds());
    }

    /** Whether a written find, loaded afresh, fails as the hunt says. */
    public static boolean reproduces(Experiment written, Failure failure, int threads) {
        return new Case(new Stage(written.settings(), written, Bounds.of(written)), List.of())
                .play(threads)
                .like(failure)
                .isPresent();
    }
}

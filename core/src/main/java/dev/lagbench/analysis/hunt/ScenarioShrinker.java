package dev.lagbench.analysis.hunt;

import dev.lagbench.scenario.PlainSettings;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.settings.Nanos;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Makes the scenario smaller: fewer runs, players and timeline entries, and less time. */
final class ScenarioShrinker {
    private final SmallestCase best;
    private final ScenarioSource scenarioSource;

    ScenarioShrinker(SmallestCase best, ScenarioSource scenarioSource) {
        this.best = best;
        this.scenarioSource = scenarioSource;
    }

    void shrink() {
        SmallestCase.lower(1, scenario().runs(), runs -> offer("runs", runs));
        for (int group = scenario().groups().size() - 1; group >= 0; group--) {
            int index = group;
            SmallestCase.lower(0, scenario().groups().get(group).count(), count -> offerPlayers(index, (int) count));
        }
        for (int entry = scenario().timeline().size() - 1; entry >= 0; entry--) {
            List<Object> fewer =
                    PlainSettings.items(best.get().stage().settings().get("timeline"));
            fewer.remove(entry);
            offer("timeline", fewer);
        }
        long last = best.get().faults().stream().mapToLong(Fault::at).max().orElse(0);
        long seconds = (scenario().durationNanos() + Nanos.SECOND - 1) / Nanos.SECOND;
        SmallestCase.lower(
                last / Nanos.SECOND + 1, seconds, time -> offer("duration", FaultKind.time(time * Nanos.SECOND)));
    }

    private Scenario scenario() {
        return best.get().stage().scenario();
    }

    private Optional<BaseScenario> stage(String key, Object value) {
        BaseScenario now = best.get().stage();
        Map<String, Object> settings = PlainSettings.with(now.settings(), key, value);
        return scenarioSource.load(settings).map(loaded -> new BaseScenario(settings, loaded, now.bounds()));
    }

    private boolean offer(String key, Object value) {
        return stage(key, value)
                .filter(smaller -> offer(new FailingCase(smaller, best.get().faults())))
                .isPresent();
    }

    /**
     * In a smaller scenario each event weighs more, so a rate would give way to faults that the user's own scenario
     * withstands. It may shrink only while the edge stays where it is.
     */
    private boolean offer(FailingCase smaller) {
        boolean keepsEdge = best.failure().needsOneEvent()
                || IntStream.range(0, smaller.faults().size())
                        .allMatch(i -> best.play(smaller.eased(i).orElseGet(() -> smaller.without(i)))
                                .passed());
        return keepsEdge && best.offer(smaller);
    }

    private boolean offerPlayers(int group, int count) {
        FailingCase now = best.get();
        Scenario before = scenario();
        List<Object> groups = PlainSettings.items(now.stage().settings().get("players"));
        if (count == 0) {
            groups.remove(group);
        } else {
            groups.set(group, PlainSettings.with(groups.get(group), "count", count));
        }
        Optional<BaseScenario> smaller = groups.isEmpty() ? Optional.empty() : stage("players", groups);
        if (smaller.isEmpty()) {
            return false;
        }
        int first = before.groups().stream()
                .limit(group)
                .mapToInt(Scenario.Group::count)
                .sum();
        int gone = before.groups().get(group).count() - count;
        FailingCase fewer = new FailingCase(
                smaller.get(),
                now.faults().stream()
                        .map(fault -> fault.on(renumbered(fault.player(), first + count, gone)))
                        .toList());
        // A player with another number presses at other times, so the faults may have to move.
        return offer(fewer)
                || (best.failure().needsOneEvent()
                        && FaultShrinker.placements(fewer, before, FaultShrinker.playerOf(now)).stream()
                                .anyMatch(this::offer));
    }

    /** When {@code gone} players after number {@code kept} have left. Their faults go to the one before them. */
    private static int renumbered(int player, int kept, int gone) {
        return player <= kept ? player : Math.max(Math.max(1, kept), player - gone);
    }
}

package dev.lagbench.analysis.hunt;

import dev.lagbench.analysis.expect.Expectation;
import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.explain.Explainer;
import dev.lagbench.explain.story.Incident;
import dev.lagbench.explain.story.RecordingLimits;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.settings.Nanos;
import dev.lagbench.sim.PlayerEventTimes;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says where a find's edge lies, and what happened in it. */
final class FindDescription {
    private static final int MOST_TOLD = 2;
    private static final RecordingLimits RECORDING = new RecordingLimits(48, 300, 5_000_000);

    private FindDescription() {}

    static List<Find.Edge> edges(SmallestCase best) {
        return IntStream.range(0, best.get().faults().size())
                .mapToObj(i -> edge(best, i))
                .toList();
    }

    private static Find.Edge edge(SmallestCase best, int index) {
        Fault fault = best.get().faults().get(index);
        FaultKind kind = fault.kind();
        String fails = kind.format(fault.size());
        Optional<FailingCase> eased = best.get().eased(index);
        if (eased.isEmpty()) {
            return new Find.Edge(
                    kind.key(), null, fails, "fails even with " + fault.what() + ", the least that the hunt tries");
        }
        Fault milder = eased.get().faults().get(index);
        return best.play(eased.get()).passed()
                ? new Find.Edge(
                        kind.key(),
                        kind.format(milder.size()),
                        fails,
                        "holds through " + milder.what() + ", fails at " + fails)
                : new Find.Edge(
                        kind.key(),
                        null,
                        fails,
                        "fails at " + fails + ", and does not pass with " + milder.what() + " either");
    }

    /** What the failed line measures without the faults. */
    static @Nullable Double without(SmallestCase best) {
        ScenarioReport report = best.play(best.get().with(List.of())).report();
        return report == null
                        || report.expectations().isEmpty()
                        || report.expectations().get(0).value().isEmpty()
                ? null
                : report.expectations().get(0).value().getAsDouble();
    }

    /** The first incidents that the same run does not have without the faults; the failed line's own come first. */
    static List<Find.Told> incidents(FailingCase found, Failure failure) {
        if (failure.sort() == Failure.Sort.CRASH) {
            return List.of();
        }
        Set<List<Object>> anyway = recorded(found.stage().scenario(), failure)
                .map(FindDescription::identity)
                .collect(Collectors.toSet());
        Expectation line = failure.line();
        String metric = line == null ? "" : line.metric().name();
        String group = line == null ? null : line.group();
        Scenario scenario = found.stage().scenario();
        Set<String> titles = new HashSet<>();
        Set<List<Incident.Fact>> chains = new HashSet<>();
        return recorded(found.stage().with(found.faults()), failure)
                .filter(each -> each.at() >= found.start() && !anyway.contains(identity(each)))
                .sorted(Comparator.comparing((Incident each) -> group != null
                                && !group.equals(PlayerEventTimes.groupOf(scenario, each.player() - 1)
                                        .name()))
                        .thenComparing(each -> !metric.startsWith(each.kind().key())))
                .filter(each -> chains.add(each.facts()) && titles.add(each.title()))
                .limit(MOST_TOLD)
                .map(each -> new Find.Told(
                        time(each.at()) + "  player " + each.player() + ": " + each.title(),
                        each.facts().stream()
                                .map(fact -> time(fact.at()) + "  " + fact.text())
                                .toList()))
                .toList();
    }

    private static Stream<Incident> recorded(Scenario scenario, Failure failure) {
        return new Explainer(scenario).record(failure.run(), RECORDING).incidents().stream();
    }

    private static List<Object> identity(Incident incident) {
        return List.of(incident.player(), incident.at(), incident.kind());
    }

    private static String time(long nanos) {
        return BigDecimal.valueOf(nanos / Nanos.MILLI, 3) + "s";
    }
}

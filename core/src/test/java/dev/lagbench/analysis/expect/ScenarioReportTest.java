package dev.lagbench.analysis.expect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.game.Rules;
import dev.lagbench.link.config.Network;
import dev.lagbench.measure.Metrics;
import dev.lagbench.results.Batches;
import dev.lagbench.results.Meter;
import dev.lagbench.results.Results;
import dev.lagbench.results.WorstRun;
import dev.lagbench.scenario.Registry;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Values;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScenarioReportTest {
    @Test
    void eachLineIsJudgedOnItsOwnPlayers() {
        Scenario scenario = new Scenario(
                "two groups",
                Nanos.MINUTE,
                1,
                1,
                Registry.DEFAULT_MODEL,
                Values.NONE,
                new Rules(Registry.DEFAULT_GAME, Values.NONE, 60),
                List.of(
                        new Scenario.Group("few", 1, Network.NONE, Values.NONE),
                        new Scenario.Group("many", 1, Network.NONE, Values.NONE)),
                List.of());
        Results results = new Results(
                Map.of("few", commands(scenario, 3), "many", commands(scenario, 7)),
                List.of(),
                Set.of(),
                WorstRun.NONE);
        List<Expectation> lines = Stream.of(null, "few", "many")
                .map(group -> Expectation.parse("commands < 5", group, scenario.catalog(), 60))
                .toList();

        ScenarioReport report =
                ScenarioReport.of(new Experiment(scenario, Map.of(), lines, List.of(), List.of()), results, List.of());

        assertThat(report.expectations())
                .extracting(line -> line.value().orElseThrow())
                .containsExactly(10.0, 3.0, 7.0);
        assertThat(report.expectations()).extracting(Judgement::passed).containsExactly(false, true, false);
        assertThat(report.groups()).extracting(ScenarioReport.Group::name).containsExactly("few", "many");
        assertThat(report.passed()).isFalse();
        Experiment few = new Experiment(scenario, Map.of(), lines.subList(1, 2), List.of(), List.of());
        assertThat(ScenarioReport.of(few, results, List.of()).passed()).isTrue();
    }

    private static Batches commands(Scenario scenario, int count) {
        Meter meter = new Meter();
        meter.of(Metrics.COMMANDS).add(count);
        return Batches.of(1, meter.toTally(scenario.catalog(), 60_000));
    }
}

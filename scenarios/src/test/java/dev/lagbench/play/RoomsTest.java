package dev.lagbench.play;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.measure.Results;
import dev.lagbench.node.NetcodeType;
import dev.lagbench.run.Runner;
import dev.lagbench.run.Scenario;
import dev.lagbench.scenarios.Scenarios;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Players who cannot meet are played a few at a time. That must give what one server for all of them gives. */
class RoomsTest {
    private static final int CASES = Integer.getInteger("lagbench.cases", 150);

    @Test
    void aCrowdGivesTheSameTotalsOnOneServer() {
        for (int seed = 1; seed <= CASES; seed++) {
            String yaml = RandomScenarios.yaml(seed);
            if (yaml.contains("model: peer")) {
                continue;
            }
            Scenario scenario = Scenarios.parse(yaml, "players.1.count=7").scenario();
            assertSame(yaml, new Runner(scenario).play(1), new Runner(onOneServer(scenario)).play(1));
        }
    }

    @Test
    void aRecordedCrowdGivesTheSameTotalsAndNamesEachPlayer() {
        Runner runner = new Runner(Scenarios.parse("""
                duration: 5s
                network: { latency: 100ms }
                players: [ { count: 9 } ]
                timeline: [ { at: 2s, event: teleport } ]
                """).scenario());
        List<Integer> corrected = new ArrayList<>();
        Results recorded = runner.explain(1, incident -> corrected.add(incident.player()), null, nanos -> {});
        assertSame("recorded", recorded, runner.play(1));
        assertThat(corrected).containsExactlyInAnyOrder(1, 2, 3, 4, 5, 6, 7, 8, 9);
    }

    @Test
    void playersWhoStrikeReachAcrossTheCrowd() {
        // The fourth and fifth players stand 1m apart, and rooms of four would part them.
        Played played = Played.play("""
                duration: 5s
                runs: 1
                players:
                  - { name: far, count: 3, start: { z: 100m }, script: [] }
                  - { name: victim, start: { x: 1m }, script: [] }
                  - { name: striker, start: { x: 0m }, script: [ { press: strike, at: 1s } ] }
                """);
        assertThat(played.count("commands")).isEqualTo(1);
        assertThat(played.count("commands.refused")).isZero();
    }

    private static void assertSame(String yaml, Results actual, Results expected) {
        assertThat(actual.violations()).as(yaml).isEqualTo(expected.violations());
        assertThat(actual.touched()).as(yaml).isEqualTo(expected.touched());
        actual.groups()
                .forEach((name, group) -> assertThat(group.pooled())
                        .as(yaml)
                        .isEqualTo(expected.groups().get(name).pooled()));
    }

    /** Only a built-in model is known to keep players apart, and behind a proxy it is no longer one. */
    private static Scenario onOneServer(Scenario real) {
        return Tampering.withModel(real, (NetcodeType) Proxy.newProxyInstance(
                NetcodeType.class.getClassLoader(),
                new Class<?>[] {NetcodeType.class},
                (proxy, called, args) -> called.invoke(real.model(), args)));
    }
}

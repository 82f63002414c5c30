package dev.lagbench.scenarios.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.lagbench.analysis.expect.Expectation;
import dev.lagbench.analysis.expect.Experiment;
import dev.lagbench.scenario.Registry;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenarios.BadScenario;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScenarioLoaderTest {
    private static final String GROUPS = """
            network: { latency: 100 }
            players:
              - name: Far Away
                network: { delay: 200 }
                script: [ { move: wander }, { press: dash, every: 2s } ]
                expect: [ corrections < 3 ]
              - count: 2
            timeline: [ { at: 1s, for: 1s, network: { loss: 5% } } ]
            expect: [ snaps == 0 ]
            """;

    private static Object at(Experiment experiment, Object... path) {
        Object found = experiment.settings();
        for (Object step : path) {
            found = step instanceof Integer index ? ((List<?>) found).get(index) : ((Map<?, ?>) found).get(step);
        }
        return found;
    }

    private static List<Long> roundTripMillis(String... changes) {
        return Scenarios.parse(GROUPS, changes).scenario().groups().stream()
                .map(group -> group.network().roundTripNanos() / 1_000_000)
                .toList();
    }

    @Test
    void namesTheModelThatHasAMetric() {
        assertThatThrownBy(() -> Scenarios.parse("expect: [ timeouts.rate < 5% ]"))
                .hasMessageContaining("this scenario's is 'replay'. Remove the line, or set netcode.model to intent");
        assertThatThrownBy(() -> Scenarios.parse("expect: [ corections < 5 ]"))
                .hasMessageContaining("did you mean 'corrections'?")
                .hasMessageNotContaining("netcode.model");
    }

    @ParameterizedTest
    @CsvSource({"timeout", "redundancy", "tick_rate", "model"})
    void saysWhereAModelsKeyBelongs(String key) {
        assertThatThrownBy(() -> Scenarios.parse(key + ": 2")).hasMessageContaining("as netcode." + key);
    }

    @Test
    void fillsInEveryDefault() {
        Experiment experiment = Scenarios.parse("{}");
        Scenario scenario = experiment.scenario();
        assertThat(List.of(scenario.durationNanos(), scenario.runs(), scenario.seed(), scenario.players()))
                .isEqualTo(List.of(60_000_000_000L, 20, 1L, 1));
        assertThat(at(experiment, "netcode", "model")).isEqualTo("replay");
        assertThat(at(experiment, "netcode", "tick_rate")).isEqualTo("60Hz");
        assertThat(at(experiment, "game", "name")).isEqualTo("arena");
        assertThat(at(experiment, "game", "abilities", "blink", "cooldown")).isEqualTo("2s");
        assertThat((List<?>) at(experiment, "players", 0, "script")).isNotEmpty();
    }

    @Test
    void theCommandLineLiesOverGroups() {
        assertThat(roundTripMillis()).containsExactly(400L, 100L);
        assertThat(roundTripMillis("network.latency=30")).containsExactly(30L, 30L);
        assertThat(roundTripMillis("network.up.delay=10")).containsExactly(210L, 60L);
        assertThat(roundTripMillis("players.2.network.latency=70", "network.latency=30"))
                .containsExactly(30L, 70L);
        assertThat(roundTripMillis("network.latency=30", "network.delay=40")).containsExactly(80L, 80L);
    }

    @Test
    void aPathReachesListItemsByNameOrNumber() {
        Experiment experiment = Scenarios.parse(
                GROUPS,
                "players.far_away.script.2.every=1s..3s",
                "players.group2.count=5",
                "timeline.1.for=4s",
                "expect.1=snaps < 2",
                "game.walls=[{ to: { x: 1m } }]",
                "game.walls.1.to.z=2m");
        assertThat(at(experiment, "players", 0, "script", 1)).isEqualTo(Map.of("press", "dash", "every", "1s..3s"));
        assertThat(experiment.scenario().players()).isEqualTo(6);
        assertThat(at(experiment, "timeline", 0))
                .isEqualTo(Map.of("at", "1s", "for", "4s", "network", Map.of("loss", "5%")));
        assertThat(at(experiment, "expect")).isEqualTo(List.of("snaps < 2"));
        assertThat(at(experiment, "game", "walls", 0, "to")).isEqualTo(Map.of("x", "1m", "z", "2m"));
    }

    @Test
    void aPathReachesTheDefaultGroupAndItsScript() {
        Experiment experiment = Scenarios.parse("{}", "players.1.count=3", "players.player.script.1.move=forward");
        assertThat(experiment.scenario().players()).isEqualTo(3);
        assertThat(at(experiment, "players", 0, "script", 0, "move")).isEqualTo("forward");
    }

    @Test
    void theOrderOfAModelAndItsKeysDoesNotMatter() {
        assertThat(at(Scenarios.parse("netcode: replay", "netcode.timeout=1s", "netcode=intent"), "netcode", "timeout"))
                .isEqualTo("1s");
    }

    @Test
    void expectAccumulatesFromTheCommandLine() {
        List<Expectation> all = Scenarios.parse(GROUPS, "expect=inputs > 0", "players.1.expect=inputs > 1")
                .expectations();
        assertThat(all)
                .extracting(each -> each.group() + ": " + each.rule())
                .containsExactly(
                        "null: snaps == 0", "null: inputs > 0", "Far Away: corrections < 3", "Far Away: inputs > 1");
    }

    @Test
    void onePassReportsEveryProblemInOrderOfLine() {
        BadScenario bad = catchThrowableOfType(BadScenario.class, () -> Scenarios.parse("""
                expect: [ corections < 1 ]
                durration: 1s
                network: { loss: 0.02 }
                netcode: { redundncy: 2 }
                game: { drift: lots }
                players: [ { script: [ { press: dsah, every: 1s } ] } ]
                timeline: [ { at: 1s, event: nockback } ]
                """));
        assertThat(bad.problems())
                .extracting(problem -> problem.origin().line())
                .containsExactly(1, 2, 3, 4, 5, 6, 7);
        assertThat(bad)
                .hasMessageContainingAll(
                        "'corrections'", "'duration'?", "2% or 0.02%", "'redundancy'?", "'dash'?", "'knockback'?");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "{ runs: 1, Runs: 2 }|given twice",
                "netcode: { model: replay, model: intent }|given twice",
                "latency: 5|belongs under 'network'",
                "players: 4|as in players: [{ count: 4 }]",
                "players: [ { latency: 5 } ]|belongs under 'network'",
                "players: [ { press: dash } ]|belongs under 'script'",
                "timeline: [ { at: 1s, loss: 5% } ]|belongs under 'network'",
                "timeline: [ { at: 1s, stall: 1s } ]|as { event: stall }",
                "script: [ { move: wander } ]|belongs under 'players'",
                "[ 1 ]|a block of keys",
                "extends: [a, b]|expected one file",
                "netcode: intnet|did you mean 'intent'?",
                "game: wlaker|did you mean 'walker'?",
                "netcode: { timeout: 1s }|a key of the model 'intent'",
                "game: { name: walker, abilities: {} }|a key of the game 'arena'",
                "runs: 0|from 1 to 1000000",
                "seed: 9007199254740993|not allowed",
                "duration: 0|not allowed",
                "players: []|at least one group",
                "players: [ { name: a }, { name: A } ]|two groups",
                "players: [ { name: 2 } ]|just a number",
                "players: [ { count: 6000 }, { count: 4001 } ]|10001 in all",
                "{ runs: 1000000, duration: 24h }|too much work",
                "{ duration: 720h, timeline: [ { every: 1ms, event: knockback } ] }|too many repeats",
                "{ duration: 720h, players: [ { script: [ { press: dash, every: 1ms } ] } ] }|too many repeats",
                "{ duration: 720h, network: { down: { stall: 1ms every 2ms } } }|too many repeats",
                // 20,000 x 86,400s is 1.0e11 ticks, but 1.7e12 repeats.
                "{ runs: 20000, duration: 24h, timeline: [ { every: 1ms, event: knockback } ] }|too much work",
                "timeline: [ { at: 1s, event: knockback, player: 2 } ]|no player 2",
                "timeline: [ { at: 1s, network: { jitter: { sd: 5ms, shape: pareto } } } ]|mean of zero",
                "expect: [ { snaps: 0 } ]|with no colon"
            })
    void refuses(String yaml, String message) {
        assertThatThrownBy(() -> Scenarios.parse(yaml))
                .isInstanceOf(BadScenario.class)
                .hasMessageContainingAll("scenario:1:", message);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "runs|KEY=VALUE",
                "network=|missing",
                "network..loss=1%|dotted path",
                "netwrk.loss=1%|'network'?",
                "network.los=1%|'loss'?",
                "runs.x=1|whole number",
                "extends=a.yaml|only be given in a file",
                "players.0.count=1|numbered from 1",
                "players.3.count=1|the list has 2",
                "players.faraway2.count=1|'Far Away'?",
                "network={ loss: 1%|not closed"
            })
    void refusesAChange(String change, String message) {
        assertThatThrownBy(() -> Scenarios.parse(GROUPS, change))
                .isInstanceOf(BadScenario.class)
                .hasMessageContainingAll("--set " + change, message);
    }

    @Test
    void aFloodOfProblemsIsCutShort() {
        String keys =
                IntStream.range(0, 50_000).mapToObj(i -> "k" + i + ": 1\n").collect(Collectors.joining());
        BadScenario bad = catchThrowableOfType(BadScenario.class, () -> Scenarios.parse(keys));
        assertThat(bad.getMessage().lines().count()).isLessThan(200);
    }

    @Test
    void theReferenceAndTheSchemaComeFromTheDeclarations() {
        assertThat(Scenarios.reference(Registry.DEFAULT_MODEL, Registry.DEFAULT_GAME))
                .extracting(key -> key.path() + "=" + key.fallback())
                .contains(
                        "runs=20",
                        "network.reorder.by=50ms",
                        "netcode.redundancy=3",
                        "players.N.count=1",
                        "game.abilities.NAME.charges=off");
        assertThat(((Map<?, ?>) Scenarios.schema().get("properties")).keySet().toArray())
                .containsExactly(ScenarioKeys.NAMES.toArray());
        assertThat(Scenarios.schema().toString()).contains("redundancy", "validation_time", "walker");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %s                                | network: 4g       | network: { preset: 4g, latency: 100ms }
            %s                                | network: [ 4g ]   | network: { preset: 4g, latency: 100ms }
            network: { %s }                   | up: 4g            | up: { preset: 4g, loss: 1% }
            players: [ { %s } ]               | script: [ dash ]  | script: [{ press: dash, every: 2s }]
            { game: walker, players: { %s } } | script: wander    | script: [{ move: wander }]
            players: [ { %s } ]               | start: 3          | start: { x: 2m, z: 0 }
            %s                                | timeline: [stall] | timeline: [{ at: 10s, for: 1s, event: stall }]
            %s                                | hunt: stall       | hunt: { stall: 0..1s }
            netcode: { %s }                   | tolerance: 1cm    | tolerance: { position: 5cm }
            game: { %s }                      | walls: [ 3 ]      | walls: [{ from: { x: -5m, z: 3m }, to: { x: 5m, z: 3m } }]
            """)
    void aValueInPlaceOfABlockIsShownAnExampleThatLoads(String around, String wrong, String example) {
        assertThatThrownBy(() -> Scenarios.parse(around.formatted(wrong)))
                .isInstanceOf(BadScenario.class)
                .hasMessageContaining("as in " + example);
        assertThatNoException().isThrownBy(() -> Scenarios.parse(around.formatted(example)));
    }
}

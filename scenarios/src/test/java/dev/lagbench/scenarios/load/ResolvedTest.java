package dev.lagbench.scenarios.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.analysis.expect.Experiment;
import dev.lagbench.exec.Runner;
import dev.lagbench.link.config.Network;
import dev.lagbench.results.Tally;
import dev.lagbench.scenarios.BadScenario;
import dev.lagbench.scenarios.Library;
import dev.lagbench.scenarios.SettingOverride;
import dev.lagbench.scenarios.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The resolved scenario is itself a scenario, and means the same. */
class ResolvedTest {
    private static final List<String> LINKS = List.of(
            "latency: 90",
            "delay: 7 ticks",
            "jitter: 9",
            "jitter: off",
            "jitter: { sd: 5ms }",
            "jitter: { sd: 8ms, shape: lognormal, memory: 0 }",
            "ordered: false",
            "loss: 3.3%",
            "loss: off",
            "loss: { rate: 9%, burst: 70ms }",
            "bandwidth: 3kB/s",
            "queue: 200B",
            "preset: 3g",
            "preset: unreal-bad",
            "netem: delay 30ms 9ms distribution pareto reorder 9% loss gemodel 3% 20%",
            "up: { netem: delay 20ms slot 5ms 40ms packets 2 corrupt 4% limit 3 }",
            "down: { preset: starlink }",
            "reorder: 2%",
            "reorder: { rate: 5%, by: 20ms }",
            "duplicate: 1%",
            "stall: 300/2",
            "stall: off",
            "up: { loss: 9% }",
            "down: { delay: 11 }",
            "down: { reorder: { rate: 4% } }",
            "up: { jitter: 3 }");
    private static final List<String> INTENT = List.of(
            "timeout: 150ms",
            "timeout: { floor: 1s }",
            "retry: 2",
            "rate_limit: 2/s",
            "rate_limit: off",
            "commands: { dash: { timeout: 90ms } }",
            "flush: immediate",
            "tick_rate: 45Hz");
    private static final List<String> REPLAY = List.of(
            "redundancy: 1",
            "history: 9 ticks",
            "tolerance: { position: 1mm }",
            "tolerance: { stamina: off }",
            "smoothing: { snap_distance: 1cm }",
            "tick_rate: 33.3Hz");

    static List<Source> shipped() {
        List<Source> sources = new ArrayList<>(Scenarios.bundled());
        sources.add(new Source.Text("starter", Scenarios.starter("schema.json")));
        return sources;
    }

    @ParameterizedTest
    @MethodSource("shipped")
    void shippedScenariosLoadAgain(Source source) {
        assertLoadsAgain(
                Scenarios.load(source, List.of(SettingOverride.set("runs=1"), SettingOverride.set("duration=6s"))));
    }

    @Test
    void theLibraryListsEveryFileWithItsLesson() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/main/resources/dev/lagbench/scenarios/library"))) {
            assertThat(files.map(file -> new Source.File(file).defaultName()))
                    .containsExactlyInAnyOrderElementsOf(Library.NAMES);
        }
        assertThat(Scenarios.bundled())
                .allSatisfy(each -> assertThat(each.description()).matches("[A-Z].{20,110}\\."));
    }

    @Test
    void randomLayersLoadAgain() {
        Random random = new Random(3);
        for (int i = 0; i < 150; i++) {
            boolean intent = random.nextBoolean();
            String yaml = """
                    runs: 1
                    duration: 2s
                    network: { latency: 50, duplicate: 2%% }
                    netcode: { model: %s }
                    game: { abilities: { dash: { charges: off, recharge: off }, blink: { cooldown: off }, roll: { cost: 5 } } }
                    players:
                      - { count: 2, network: { %s }, script: [ { move: wander }, { press: dash, every: 7 ticks..1s } ] }
                      - { name: "on", start: { x: 1m, heading: 90deg } }
                    timeline: [ { at: 0.5s, for: 1s, player: 1, network: { %s } } ]
                    """.formatted(intent ? "intent" : "replay", pick(LINKS, random), pick(LINKS, random));
            List<String> changes = new ArrayList<>();
            for (int more = 0; more < 6; more++) {
                String key = pick(List.of("network", "players.1.network", "timeline.1.network", "netcode"), random);
                changes.add(
                        key + "={ " + pick(key.equals("netcode") ? (intent ? INTENT : REPLAY) : LINKS, random) + " }");
            }
            assertLoadsAgain(Scenarios.parse(yaml, changes.toArray(String[]::new)));
        }
    }

    @Test
    void aDamagedScenarioGivesAResultOrAMessage() {
        Random random = new Random(4);
        String marks = ":-{}[],#&*!|>'\"%\\\n\t .0159e";
        int refused = 0;
        for (int i = 0; i < 1500; i++) {
            StringBuilder text =
                    new StringBuilder(pick(shipped(), random).text().replaceAll("#.*", ""));
            for (int damage = 1 + random.nextInt(3); damage > 0; damage--) {
                int at = random.nextInt(text.length());
                text.replace(at, at + random.nextInt(3), String.valueOf(marks.charAt(random.nextInt(marks.length()))));
            }
            try {
                Scenarios.parse(text.toString());
            } catch (BadScenario bad) {
                assertThat(bad.getMessage()).as(text.toString()).startsWith("scenario:");
                refused++;
            }
        }
        assertThat(refused).isBetween(500, 1499);
    }

    private static <T> T pick(List<T> options, Random random) {
        return options.get(random.nextInt(options.size()));
    }

    private static void assertLoadsAgain(Experiment first) {
        String written = json(first.settings());
        Experiment again = Scenarios.parse(written);
        assertThat(json(again.settings())).isEqualTo(written);
        assertThat(again.expectations()).isEqualTo(first.expectations());
        assertThat(links(again)).as(written).isEqualTo(links(first));
        assertThat(played(again)).as(written).isEqualTo(played(first));
    }

    private static List<Object> links(Experiment experiment) {
        return experiment.scenario().groups().stream()
                .map(group -> Network.TYPE.write(group.network()))
                .toList();
    }

    private static Tally played(Experiment experiment) {
        return new Runner(experiment.scenario()).play(1).total().pooled();
    }

    private static String json(Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> json(entry.getKey()) + ":" + json(entry.getValue()))
                    .collect(Collectors.joining(",", "{", "}"));
        }
        if (value instanceof List<?> list) {
            return list.stream().map(ResolvedTest::json).collect(Collectors.joining(",", "[", "]"));
        }
        return value instanceof String ? "\"" + value + "\"" : value.toString();
    }
}

package dev.lagbench.play;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.analysis.expect.Experiment;
import dev.lagbench.analysis.expect.ReportSpec;
import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.analysis.gate.Baseline;
import dev.lagbench.analysis.gate.Gate;
import dev.lagbench.exec.Job;
import dev.lagbench.exec.Runner;
import dev.lagbench.measure.Metrics;
import dev.lagbench.results.Results;
import dev.lagbench.scenarios.load.Scenarios;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** As a link worsens up to a dead one, no verdict that has failed comes back to passing. */
class NoFalsePassTest {
    private static final String RESEND = Path.of("../examples/java-netcode/Resend.java")
            .toAbsolutePath()
            .normalize()
            .toString();
    private static final OptionalInt MOST_RUNS = OptionalInt.of(40);

    static Stream<Arguments> netcodes() {
        return Stream.of("intent", "replay", "tick", "peer", "{source: '" + RESEND + "'}")
                .flatMap(netcode -> Stream.of("udp", "tcp").map(transport -> Arguments.of(netcode, transport)));
    }

    @ParameterizedTest
    @MethodSource("netcodes")
    void aWorseLinkNeverTurnsAFailureIntoAPass(String netcode, String transport) {
        Random random = new Random(
                (netcode.length() < 9 ? netcode : "own").concat(transport).hashCode());
        String yaml = """
                duration: 10s
                seed: %d
                netcode: %s
                network: { latency: %dms, transport: %s }
                players: [ { count: 2, script: [ { move: wander }, { press: dash, every: 2s..3s } ] } ]
                """.formatted(random.nextInt(1000), netcode, 40 + random.nextInt(80), transport);
        Experiment healthy = Scenarios.parse(yaml);
        Baseline baseline =
                gate(healthy, play(healthy, 1, 20)).update(Optional.empty()).baseline();
        assertThat(gatePasses(healthy, play(healthy, 1, 20), baseline)).isTrue();

        // Under tick a short freeze is the worse one: the client steers back slowly, where after a longer one it jumps.
        int shortestFreeze = netcode.equals("tick") ? 1000 : 0;
        List<IntFunction<String>> faults = List.of(
                percent -> "network.loss=" + percent + "%",
                percent -> "timeline=[{at: 0s, for: " + percent * 100 + "ms, event: outage}]",
                percent ->
                        "timeline=[{at: 0s, for: " + Math.max(shortestFreeze, percent * 100) + "ms, event: freeze}]");
        for (IntFunction<String> fault : faults) {
            Map<String, List<Boolean>> verdicts = new LinkedHashMap<>();
            for (int percent : List.of(
                    1 + random.nextInt(5),
                    15 + random.nextInt(15),
                    55 + random.nextInt(15),
                    85 + random.nextInt(10),
                    100)) {
                Experiment worse = Scenarios.parse(yaml, fault.apply(percent), "expect=" + bounds(healthy));
                Results results = play(worse, 1, 20);
                ScenarioReport report = ReportSpec.of(worse).report(results);
                verdicts.computeIfAbsent("the gate", key -> new ArrayList<>())
                        .add(gatePasses(worse, results, baseline));
                report.expectations()
                        .forEach(line -> verdicts.computeIfAbsent(
                                        line.expectation().rule(), key -> new ArrayList<>())
                                .add(line.passed()));
            }
            verdicts.forEach((verdict, passes) -> assertThat(passes)
                    .as("%s, up to %s", verdict, fault.apply(100))
                    .isSortedAccordingTo(Comparator.reverseOrder())
                    .endsWith(false));
        }
    }

    /** A tight, a middling and a loose bound on every broad fault that the model has. */
    private static List<String> bounds(Experiment experiment) {
        return experiment.scenario().catalog().faults().stream()
                .filter(fault -> !Metrics.countsTime(fault))
                .flatMap(fault -> Stream.of(" == 0", ".per_minute < 50", ".per_minute < 10000")
                        .map(bound -> fault.name() + bound))
                .toList();
    }

    private static boolean gatePasses(Experiment experiment, Results first, Baseline baseline) {
        Gate.Outcome found = gate(experiment, first).check(Optional.of(baseline));
        return found.assessment().orElseThrow().passed()
                && found.shortfall().isEmpty()
                && found.violations().isEmpty();
    }

    private static Gate gate(Experiment experiment, Results first) {
        return new Gate(ReportSpec.of(experiment), first, (from, to) -> play(experiment, from, to), 1, MOST_RUNS);
    }

    private static Results play(Experiment experiment, int first, int last) {
        return Runner.playAll(List.of(Job.range(experiment.scenario(), first, last)), 2, nanos -> {})
                .get(0);
    }
}

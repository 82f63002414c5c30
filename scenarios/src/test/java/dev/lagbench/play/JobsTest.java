package dev.lagbench.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lagbench.exec.Job;
import dev.lagbench.exec.Runner;
import dev.lagbench.explain.Explainer;
import dev.lagbench.results.Results;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenarios.load.Scenarios;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JobsTest {
    private static Scenario lasting(int seconds) {
        return Scenarios.parse("network: { latency: 80ms, loss: 20% }\nduration: " + seconds + "s")
                .scenario();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void eachJobGivesWhatItsRunsGiveAlone(int threads) {
        Scenario scenario = lasting(2);
        // More jobs than the pool keeps open, the last ten of them empty.
        List<Job> jobs = IntStream.rangeClosed(1, 60)
                .mapToObj(first -> new Job(scenario, first, 50, 20))
                .toList();
        AtomicLong nanos = new AtomicLong();

        List<Results> all = Runner.playAll(jobs, threads, nanos::addAndGet);

        Runner runner = new Runner(scenario);
        Results seventh = runner.play(7).plus(runner.play(27)).plus(runner.play(47));
        assertThat(all.get(6).total().each()).isEqualTo(seventh.total().each());
        assertThat(all.get(6).worst()).isEqualTo(seventh.worst());
        assertThat(all.subList(50, 60)).containsOnly(Results.NONE);
        assertThat(all.stream().mapToInt(Results::runs).sum()).isEqualTo(10 * 3 + 20 * 2 + 20);
        assertThat(nanos).hasValue(90 * 2_000_000_000L);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void theJobsBeforeAFailureStillGiveTheirResults(int threads) {
        List<Job> jobs = List.of(Job.all(lasting(2)), Job.all(lasting(1)), Job.all(lasting(2)));
        List<Integer> received = new ArrayList<>();

        assertThatThrownBy(() -> Runner.playEach(
                        jobs,
                        scenario -> scenario.durationNanos() > 1_000_000_000L
                                ? new Runner(scenario)
                                : new Runner(scenario, (run, progress) -> {
                                    throw new IllegalStateException("planted");
                                }),
                        threads,
                        nanos -> {},
                        (index, results) -> received.add(results.runs())))
                .hasMessage("planted");
        assertThat(received).containsExactly(20);
    }

    @Test
    void aPageRecordsOnlyFiveSecondsOfACrowd() {
        // Half a percent of 200 runs is one whole run, of 3600 ticks.
        assertThat(pageWork(400)).isEqualTo(400 * 3600);
        assertThat(pageWork(1000)).isEqualTo(1000 * 300);
    }

    private static long pageWork(int players) {
        return new Explainer(Scenarios.parse("{ runs: 200, players: [ { count: " + players + " } ] }")
                        .scenario())
                .pageLimits()
                .work();
    }
}

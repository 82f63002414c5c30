package dev.lagbench.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.cli.Bench;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One press falls in the first outage and one in the second, and each times out. */
class ExplainWithoutTest {
    private Path scenario;

    @BeforeEach
    void write(@TempDir Path folder) throws IOException {
        scenario = new Bench(folder).write("s.yaml", """
                runs: 1
                duration: 20s
                netcode: intent
                network: { latency: 100ms }
                players: [ { script: [ { press: dash, at: 5s }, { press: dash, at: 15s } ] } ]
                timeline:
                  - { at: 4900ms, for: 200ms, event: outage }
                  - { at: 14900ms, for: 200ms, network: { loss: 100% } }
                """);
    }

    @ParameterizedTest
    @CsvSource({
        "timeline.1, timeouts went from 2 to 1",
        "loss, timeouts went from 2 to 1",
        "loss@14s..16s, timeouts went from 2 to 1",
        "loss@1s..10s, this run has just as many faults"
    })
    void aRunIsPlayedAgainWithoutOneFault(String fault, String verdict) {
        assertThat(Bench.call("explain", scenario, "--without", fault).exits(0).out())
                .contains("Without " + fault + ",", verdict);
    }

    @ParameterizedTest
    @CsvSource({
        "--without=timeline.3, the timeline has 2 entries",
        "--without=stall, no network of this scenario has 'stall'",
        "--without=lag, expected timeline.N or one of",
        "--without=loss@9s..2s, has to end after it starts",
        "--pcap=never.pcap, is for 'programs'"
    })
    void aFaultThatIsNotThereIsRefused(String option, String message) {
        Bench.call("explain", scenario, option).isRefused(message);
    }
}

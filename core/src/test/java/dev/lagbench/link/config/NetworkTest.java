package dev.lagbench.link.config;

import static dev.lagbench.link.config.Direction.DOWN;
import static dev.lagbench.link.config.Direction.UP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.link.Networks;
import dev.lagbench.settings.Nanos;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NetworkTest {
    private static final List<String> LAYERS = List.of(
            "",
            "off",
            "up: off",
            "latency: 150, jitter: 20, loss: 2%",
            "delay: 30ms, ordered: false, duplicate: 1%",
            "latency: 80ms, up: {delay: 10ms, loss: 5%}, down: {stall: 500/10}",
            "delay: 5ms, jitter: {sd: 10ms, shape: pareto, memory: 0}",
            "jitter: {sd: 3ms}",
            "jitter: 9ms, down: {jitter: {sd: 2ms}}",
            "reorder: {rate: 2%, by: 80ms}, outage: 1s..2s every 20s..40s",
            "reorder: {rate: 7%}",
            "reorder: 1%, stall: off, loss: off, jitter: off");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            latency: 150                    | ''                          | delay 75ms | delay 75ms
            latency: 150, up: {delay: 10}   | ''                          | delay 10ms | delay 75ms
            up: {latency: 100}              | ''                          | delay 50ms | delay 0ms
            delay: 30                       | latency: 100                | delay 50ms | delay 50ms
            latency: 100                    | down: {delay: 1s}           | delay 50ms | delay 1s
            up: {loss: 9%}                  | loss: 1%                    | delay 0ms, loss 1% | delay 0ms, loss 1%
            loss: 1%, stall: 500/10         | loss: off, up: {stall: off} | delay 0ms | delay 0ms, stall 500ms every 10s
            delay: 9, loss: 1%, jitter: 2   | off                         | delay 0ms | delay 0ms
            delay: 9, duplicate: 1%         | up: off                     | delay 0ms | delay 9ms, duplicate 1%
            jitter: 20                      | up: {jitter: {sd: 5}}       | delay 0ms, jitter sd 5ms normal | delay 0ms, jitter 20ms
            up: {reorder: {rate: 1%, by: 9ms}} | reorder: {rate: 2%}      | delay 0ms, reorder 2% by 9ms | delay 0ms, reorder 2% by 50ms
            """)
    void layers(String below, String above, String up, String down) {
        Network network = Networks.of(below, above);
        assertThat(network.describe(UP)).isEqualTo(up);
        assertThat(network.describe(DOWN)).isEqualTo(down);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            500ms every 10s           | 500ms every 10s
            500/10                    | 500ms every 10s
            0.5 S / 10 s              | 500ms every 10s
            30 ticks EVERY 1min       | 500ms every 60s
            200..500/5..10            | 200ms..500ms every 5s..10s
            1s .. 5s every 3s .. 30s  | 1s..5s every 3s..30s
            0 every 10s               | off
            0                         | off
            OFF                       | off
            false                     | off
            """)
    void readsEachFormOfAStall(String text, String meaning) {
        assertThat(Networks.of("stall: " + text).conditions(UP).stall()).hasToString(meaning);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            stall: 10s every 10s               | must be shorter than the period
            outage: 5000/2                     | must be shorter than the period
            stall: 500ms                       | such as '500ms every 10s'
            stall: 500 every 10s               | write 500ms or 500s
            stall: 1s every 0                  | is not allowed
            stall: 2s..1s every 9s             | the range is reversed
            latency: 100, delay: 50            | not both
            loss: 0.02                         | write 2% or 0.02%
            up: {los: 1%}                      | did you mean 'loss'?
            up: {down: {loss: 1%}}             | unknown key 'down'
            jitter: {shape: normal}            | need 'sd'
            jitter: {sd: 5ms, shape: lognormal} | give 'latency' or 'delay'
            reorder: {by: 20ms}                | needs 'rate'
            """)
    void reportsEachMistakeOnce(String text, String message) {
        assertThat(Networks.problems(text)).singleElement().asString().contains(message);
    }

    @Test
    void writesDefaultsAndPutsWhatIsEqualAtTheTop() {
        assertThat(Networks.written(Network.TYPE, Networks.of("latency: 150, up: {loss: 2%}")))
                .isEqualTo("latency: 150ms, jitter: 0ms, ordered: true, duplicate: 0%, reorder: 0%, stall: off,"
                        + " outage: off, bandwidth: off, queue: 250ms, bandwidth_at: sender,"
                        + " cross_traffic: 0bit/s, mtu: 1.5kB, corrupt: 0%, limit: off, slot: 0ms, transport: udp, nagle: false,"
                        + " up: {loss: 2%}, down: {loss: 0%}");
    }

    @Test
    void whatIsWrittenMeansTheSameOverAnyOtherLayer() {
        for (String below : LAYERS) {
            String scenario = Networks.written(Network.TYPE, Networks.of(below));
            for (String above : LAYERS) {
                Network meant = Networks.of(below, above);
                String group = Networks.written(Network.TYPE, meant);
                String entry = Networks.written(Network.PARTIAL, Networks.of(above));
                for (Network again : List.of(Networks.of(scenario, group), Networks.of(scenario, entry))) {
                    assertThat(again.conditions(UP))
                            .as("%s under %s", below, above)
                            .isEqualTo(meant.conditions(UP));
                    assertThat(again.conditions(DOWN))
                            .as("%s under %s", below, above)
                            .isEqualTo(meant.conditions(DOWN));
                }
                assertThat(Networks.written(Network.TYPE, Networks.of(scenario, group)))
                        .isEqualTo(group);
            }
        }
    }

    @Test
    void namesItsFaultsAndItsRoundTrip() {
        Network network =
                Networks.of("latency: 100, jitter: 5, loss: 0, up: {delay: 20, reorder: 1%}, down: {outage: 1/1}");
        assertThat(network.faults()).containsExactly("reorder", "outage");
        assertThat(network.roundTripNanos()).isEqualTo(70 * Nanos.MILLI);
    }
}

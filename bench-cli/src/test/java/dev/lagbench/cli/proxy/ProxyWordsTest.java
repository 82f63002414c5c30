package dev.lagbench.cli.proxy;

import static dev.lagbench.settings.Nanos.MILLI;
import static dev.lagbench.settings.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.link.Link;
import dev.lagbench.link.config.Transport;
import dev.lagbench.link.pipe.Packet;
import dev.lagbench.programs.proxy.Proxy;
import dev.lagbench.results.Catalog;
import dev.lagbench.results.Meter;
import dev.lagbench.scenarios.SettingOverride;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a proxy says of its link and of itself. */
class ProxyWordsTest {
    @Test
    void theStatusShowsOnlyTheLatestPackets() throws IOException {
        ProxyScenario scenario = ProxyScenario.load(
                null,
                List.of(
                        SettingOverride.set("network.delay=40ms"),
                        SettingOverride.set("timeline=[{ at: 2s, for: 5s, event: outage }]")));
        LinkStatus status = new LinkStatus();
        Link link = new ProxyLinks(scenario.planned(), status).open(Transport.UDP);
        for (int i = 0; i < 10; i++) {
            link.up().send(new Packet(1), i * 100 * MILLI);
        }
        assertThat(status.line(2 * SECOND)).isEqualTo("2s  up 5/s, 40ms, 0% lost  down idle");
        link.down().send(new Packet(1), 2500 * MILLI);
        assertThat(status.line(3 * SECOND)).isEqualTo("3s  up idle  down 1/s, 100% lost, outage");
    }

    @ParameterizedTest
    @CsvSource({"100, 4, false", "5, 20, false", "20, 6, true", "1, 60, true"})
    void itWarnsOfManyLateMessagesOrOneVeryLate(int late, int millis, boolean warns) {
        Meter meter = new Meter();
        for (int i = 0; i < 1000; i++) {
            meter.of(Proxy.LATENESS).addNanos(i < late ? millis * MILLI : 0);
        }
        assertThat(ProxyReport.lateness(meter.toTally(new Catalog(List.of(Proxy.LATENESS)), 1)
                                .distribution(Proxy.LATENESS.name()))
                        .isPresent())
                .isEqualTo(warns);
    }
}

package dev.lagbench.cli.commands;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.cli.Bench;
import dev.lagbench.cli.Launched;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** {@code bench proxy}, with a socket of the test's as its server. */
@Timeout(60)
class ProxyCommandTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private final Bench bench;
    private final DatagramSocket server = new DatagramSocket(0, LOOPBACK);
    private final String to = "127.0.0.1:" + server.getLocalPort();

    ProxyCommandTest(@TempDir Path folder) throws IOException {
        bench = new Bench(folder);
        server.setSoTimeout(30_000);
    }

    @AfterEach
    void closeServer() {
        server.close();
    }

    private Bench.Outcome briefly(Object... args) {
        return bench.play(Stream.concat(Stream.of("proxy", "--to", to, "--duration", "1ms", "--json"), Stream.of(args))
                .toArray());
    }

    @Test
    void theHelpOffersOnlyWhatAProxyUses() {
        String help = Bench.call("proxy", "--help").exits(0).out();
        assertThat(help).contains("--seed", "--duration", "--stall").doesNotContain("--runs", "players", "netcode");
        String example = help.replaceFirst("(?s).*--set=[^\n]*such as (\\S+)\\..*", "$1");
        assertThat(warnings(briefly("--set", example).exits(0).json())).noneMatch(each -> each.contains("ignores"));
        briefly("--runs", 3).isRefused("--runs");
    }

    private static List<String> warnings(JsonNode report) {
        return report.get("warnings").valueStream().map(JsonNode::asString).toList();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aSignalWritesTheReportOfWhatCrossed() throws Exception {
        bench.write("s.yaml", """
                players: [{ network: { latency: 10ms } }, { network: { loss: 100% } }]
                timeline: [{ at: 0s, network: { down: { delay: 30ms } } }]
                expect: [packets.up.lost == 0, delay.down.max < 20ms]
                """);
        Process process = Launched.command(bench.folder(), 10, "proxy", "s.yaml", "--to", to, "--json")
                .start();
        try (DatagramSocket client = new DatagramSocket(0, LOOPBACK)) {
            client.setSoTimeout(30_000);
            String said = process.errorReader().readLine();
            int port = Integer.parseInt(said.replaceFirst("Listening on 127.0.0.1:(\\d+) .*", "$1"));
            for (int i = 0; i < 3; i++) {
                DatagramPacket packet = new DatagramPacket(new byte[12], 12, LOOPBACK, port);
                client.send(packet);
                server.receive(packet);
                server.send(packet);
                client.receive(packet);
            }
            // SIGTERM takes the same way out as Ctrl-C.
            process.toHandle().destroy();
            String out = new String(process.getInputStream().readAllBytes(), UTF_8);
            JsonNode report =
                    new Bench.Outcome(process.waitFor(), out, "").exits(1).json();
            assertThat(report.at("/counters/bytes.up/count").asInt()).isEqualTo(3 * (12 + 28));
            assertThat(report.at("/histograms/delay.up/max").asDouble()).isEqualTo(5);
            assertThat(report.at("/histograms/delay.down/min").asDouble()).isEqualTo(30);
            assertThat(report.at("/histograms/proxy_lateness/count").asInt()).isEqualTo(6);
            assertThat(report.get("expectations")
                            .valueStream()
                            .map(line -> line.get("passed").asBoolean()))
                    .containsExactly(true, false);
            assertThat(report.at("/scenario/proxy/listen").asString()).isEqualTo("127.0.0.1:" + port);
            assertThat(bench.folder().resolve("bench-results/s-proxy/report.json"))
                    .hasContent(out);
        } finally {
            process.destroyForcibly();
        }
    }

    @Test
    void itWarnsWhenNothingCrossed() {
        JsonNode report = briefly().exits(0).json();
        assertThat(warnings(report)).singleElement().asString().startsWith("nothing crossed the proxy");
        assertThat(report.at("/scenario/proxy/to").asString()).isEqualTo(to);
        assertThat(report.get("scenario").propertyNames()).doesNotContain("netcode", "game");
    }

    @Test
    void optionsChangeAPresetWhereverTheyStand() {
        JsonNode network =
                briefly("--latency", "300ms", "--preset", "4g").exits(0).json().at("/scenario/network");
        assertThat(network.toString()).contains("300ms", "bandwidth");
    }

    @ParameterizedTest
    @CsvSource({"corrections == 0, sees only its own link", "packets.up.lost == 0, nothing crossed"})
    void aLineThatWasNotMeasuredFails(String line, String why) {
        JsonNode report = briefly("--set", "expect=[" + line + "]").exits(1).json();
        assertThat(report.at("/expectations/0/passed").asBoolean()).isFalse();
        assertThat(report.at("/expectations/0/note").asString()).contains(why);
    }

    @Test
    void itNamesWhatItIgnores() throws IOException {
        Path file = bench.write("s.yaml", """
                extends: dash-on-4g
                expect: off
                runs: 3
                players: [{ count: 2 }]
                timeline:
                  - { at: 1s, for: 1s, event: freeze }
                  - { at: 1s, for: 1s, event: stall, player: 2 }
                  - { at: 1s, for: 1s, event: outage }
                """);
        Bench.Outcome outcome = briefly(file).exits(0);
        assertThat(String.join("\n", warnings(outcome.json())))
                .contains("'netcode'", "'runs'", "'players'", "'network.transport'", "timeline.1", "timeline.2")
                .doesNotContain("timeline.3");
        assertThat(outcome.err()).contains("'netcode'").doesNotContain("up: tcp");
    }

    @ParameterizedTest
    @CsvSource({
        "--to, 7777, expected HOST:PORT",
        "--to, ::1:7777, expected HOST:PORT",
        "--to, 127.0.0.1:0, from 1 to 65535",
        "--to, 0.0.0.0:7777, not the address of one machine",
        "--to, [::g]:7777, cannot find the host",
        "--listen, 65536, from 1 to 65535",
        "--listen, here, expected PORT or HOST:PORT",
        "--preset, 7g, 7g"
    })
    void badInputIsRefused(String option, String value, String message) {
        briefly(option, value).isRefused(option, message);
    }

    @ParameterizedTest
    @CsvSource({"''", "127.0.0.1:", "0.0.0.0:"})
    void itDoesNotForwardToItself(String host) {
        briefly("--listen", host + server.getLocalPort()).isRefused("would forward to itself");
    }

    @Test
    void aPortInUseIsRefused() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, LOOPBACK)) {
            briefly("--listen", taken.getLocalPort()).isRefused("cannot listen on 127.0.0.1:" + taken.getLocalPort());
        }
    }
}

package dev.lagbench.cli.programs;

import static dev.lagbench.cli.programs.EchoGame.flat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.cli.Bench;
import dev.lagbench.cli.Launched;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What Node offers a program still works under the preload, and what would escape it is stopped. */
class NodePreloadTest {
    private VirtualGame game;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        game = VirtualGame.in(folder);
    }

    /** The functions of extras.mjs make their own assertions, and print a line when all have held. */
    @ParameterizedTest
    @ValueSource(strings = {"clocks", "realWork", "web"})
    void nodeBehavesAsItDoesOnItsOwn(String extra) throws IOException {
        JsonNode report = game.report("programs.settings.extra=" + extra, "duration=8s");
        assertThat(game.output()).contains("checked");
        assertThat(report.path("repeatable").asBoolean(true)).isTrue();
    }

    @Test
    void everyRandomNumberComesFromTheSeed() throws IOException {
        List<String> first = drawnWith(1);
        assertThat(first).hasSize(7).isEqualTo(drawnWith(1)).doesNotContainAnyElementsOf(drawnWith(2));
    }

    private List<String> drawnWith(int seed) throws IOException {
        game.report("programs.settings.extra=chance", "seed=" + seed);
        return game.output()
                .lines()
                .filter(line -> line.contains("drew"))
                .map(line -> line.substring(line.indexOf("drew")))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            crash     | 1 | boom
            fail      | 1 | the server ('node pinger.mjs server') exited with status 1 during play
            silent    | 3 | exited with status 0 before play began
            flood     | 3 | printed more than the bench reads
            worker    | 3 | it started a worker thread. Use 'clock: real'
            child     | 3 | it started another process
            shell     | 3 | it started another process ('/bin/sh')
            slowChild | 3 | it waited for another process during play
            encrypted | 3 | it used TLS
            """)
    void aBrokenProgramStopsWithItsReason(String extra, int status, String reason) {
        Bench.Outcome outcome = game.run("programs.settings.extra=" + extra).exits(status);
        assertThat(flat(outcome.out() + outcome.err())).contains(reason).doesNotContain("dev.lagbench");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            setInterval(() => {}, 50)                | got no answer from the server
            process.stdin.resume()                   | got no answer from the server
            for (;;) Date.now()                      | got no answer from the server
            setInterval(() => {}, 50).unref()        | exited with status 0
            require('net').createServer().listen(0)  | got no answer from the server
            require('dgram').createSocket('udp4').bind(0).unref() | exited with status 0
            """)
    void aClientThatNeverPlaysEndsWhenNodeWouldOrIsGivenUp(String code, String reason) throws IOException {
        Path idle = game.bench().write("idle.cjs", code);
        assertThat(flat(game.run("programs.client.command=[node, '" + idle + "']", "programs.patience=1s")
                        .exits(3)
                        .err()))
                .contains(reason);
    }

    @Test
    void anEndlessLoopBreaksAnInvariant() throws IOException, InterruptedException {
        Bench.Outcome outcome =
                Launched.call(game.bench().folder(), 2, "run", "s.yaml", "--set=programs.settings.extra=endless");
        assertThat(flat(outcome.exits(1).out())).contains("Broken keeps_running", "It is in an endless loop");
    }

    @ParameterizedTest
    @EnabledOnOs(OS.LINUX)
    @CsvSource({"1, 3, a native addon opened a real socket", "0, 0, PASS"})
    void anAddonMayNotOpenASocket(int opens, int status, String said) throws IOException, InterruptedException {
        Path source = game.bench().write("addon.c", """
                #include <arpa/inet.h>
                __attribute__((constructor)) static void start(void) {
                    struct sockaddr_in loopback = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
                    if (%d) bind(socket(AF_INET, SOCK_DGRAM, 0), (struct sockaddr *) &loopback, sizeof loopback);
                }
                """.formatted(opens));
        Path addon = source.resolveSibling("addon.node");
        assertThat(new ProcessBuilder("cc", "-shared", "-fPIC", "-o", addon.toString(), source.toString())
                        .start()
                        .waitFor())
                .isZero();
        Bench.Outcome outcome = game.run("programs.settings.extra=addon", "programs.settings.other='" + addon + "'");
        assertThat(flat(outcome.exits(status).out() + outcome.err())).contains(said);
    }

    @Test
    void nothingReachesAPortThatIsNotTheServers() throws IOException {
        try (ServerSocketChannel tcp = ServerSocketChannel.open();
                DatagramChannel udp = DatagramChannel.open()) {
            tcp.bind(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0))
                    .configureBlocking(false);
            udp.bind(tcp.getLocalAddress()).configureBlocking(false);
            int port = tcp.socket().getLocalPort();
            String summary = game.run("programs.settings={extra: stray, transport: udp, other: " + port + "}")
                    .exits(0)
                    .out();
            assertThat(flat(summary)).contains("tried to reach 127.0.0.1 port " + port, "tried to reach game.invalid");
            assertThat(game.output()).contains("checked");
            assertThat(tcp.accept()).isNull();
            assertThat(udp.receive(ByteBuffer.allocate(1))).isNull();
        }
    }
}

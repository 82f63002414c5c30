package dev.lagbench.cli.programs;

import static dev.lagbench.cli.programs.EchoGame.flat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.cli.Bench;
import dev.lagbench.cli.Launched;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the native preload cannot do ends with the reason and the way out, and nothing leaves the simulation. */
class NativeLimitsTest {
    @TempDir
    private Path folder;

    private static void assertRefused(Bench.Outcome outcome, String reason) {
        assertThat(flat(outcome.exits(3).err()))
                .contains(reason, "'clock: real'")
                .doesNotContain("dev.lagbench");
    }

    @ParameterizedTest
    @CsvSource({
        "programs.settings.style=io_uring, it used io_uring",
        "programs.settings.style=alarm, a timer that sends a signal",
        "programs.server.env.CC=no-such-compiler, needs a C compiler",
        "programs.server.env.CC=false, could not build the preload"
    })
    void whatCannotBeSimulatedIsNamed(String setting, String reason) throws IOException {
        assertRefused(NativeGame.in(folder, "c").run(setting), reason);
    }

    @ParameterizedTest
    @CsvSource({"-static, a static program", "go.s, a Go program"})
    void aProgramThatPassesGlibcByIsRefused(String more, String reason) throws IOException {
        NativeGame game = NativeGame.in(folder, "c");
        // The note in which Go's linker puts the build id.
        game.bench().write("go.s", ".section .note.go.buildid, \"a\", %note\n.long 4, 4, 4\n.ascii \"Go\\0\\0abcd\"\n");
        game.build("cc -pthread echo.c -o echo " + more);
        assertRefused(game.run(), reason);
    }

    @Test
    void aThreadThatSpinsIsNamed() throws IOException, InterruptedException {
        NativeGame.in(folder, "c");
        assertRefused(Launched.call(folder, 1, "run", "s.yaml", "--set=programs.settings.style=spin"), "it spins");
    }

    @Test
    void aScriptThatDoesNotEndInExecIsToldTo() throws IOException {
        NativeGame game = NativeGame.in(folder, "c").with("./echo", "sh, start.sh");
        game.bench().write("start.sh", "./echo \"$@\"\nexit 1\n");
        assertRefused(game.run(), "End a start script in 'exec'");
    }

    @Test
    void theCacheIsPrivate() throws IOException {
        NativeGame game = NativeGame.in(folder, "c");
        String setting = "programs.server.env.XDG_CACHE_HOME=" + folder;
        game.run(setting).exits(0);
        Path cache = folder.resolve("lagbench-native");
        assertThat(cache).isDirectoryContaining("glob:**.so").isDirectoryNotContaining("glob:**.partial");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(cache)))
                .isEqualTo("rwx------");

        Files.setPosixFilePermissions(cache, PosixFilePermissions.fromString("rwxrwxrwx"));
        assertRefused(game.run(setting), "has to be yours alone");
    }

    @Test
    void nothingReachesARealSocketOrAResolver() throws IOException {
        NativeGame game = NativeGame.in(folder, "echo.py");
        game.build("cc -shared -fPIC resolver.c -o resolver.so -ldl");
        try (ServerSocketChannel tcp = ServerSocketChannel.open().bind(new InetSocketAddress("127.0.0.1", 0));
                DatagramChannel udp = DatagramChannel.open().bind(tcp.getLocalAddress())) {
            tcp.configureBlocking(false);
            udp.configureBlocking(false);
            int port = tcp.socket().getLocalPort();
            String summary = game.with("echo.py, client", "escape.py, client")
                    .run("programs.client.env={LISTENER: '" + port + "', LD_PRELOAD: " + folder.resolve("resolver.so")
                            + "}")
                    .exits(0)
                    .out();
            assertThat(flat(summary)).contains("tried to reach 127.0.0.1 port " + port, "tried to reach mock-only");
            assertThat(tcp.accept()).isNull();
            assertThat(udp.receive(ByteBuffer.allocate(1))).isNull();
            assertThat(folder.resolve("resolver.log"))
                    .content()
                    .contains("parsed mock-only")
                    .doesNotContain("resolved");
        }
    }
}

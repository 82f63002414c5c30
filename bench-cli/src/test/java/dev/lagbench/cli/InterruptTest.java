package dev.lagbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A real process, stopped by a signal while its child is busy. */
@EnabledOnOs(OS.LINUX)
@Timeout(60)
class InterruptTest {
    /** The child and an orphaned grandchild each hold a lock, which only their end frees. */
    private static final String GAME = """
            import fcntl, os, signal, lagbench

            def step(me, controls, step):
                signal.signal(signal.SIGTERM, signal.SIG_IGN)
                if os.fork() == 0 and os.fork() != 0:
                    os._exit(0)
                held = open("lock", "a+")
                fcntl.lockf(held, fcntl.LOCK_SH)
                os.write(2, b"holding\\n")
                signal.pause()

            lagbench.serve_game("stuck", lambda settings, declare: lagbench.Game(step))
            """;

    @Test
    void noChildOrGrandchildOutlivesTheBench(@TempDir Path folder) throws IOException, InterruptedException {
        Programs.need("python3");
        Bench bench = new Bench(folder);
        bench.write("game.py", GAME);
        Path scenario = bench.write("s.yaml", "runs: 1\ngame: { command: [python3, game.py] }");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "run",
                        scenario.toString(),
                        "--out",
                        bench.results().toString())
                .start();
        try (FileChannel lock = FileChannel.open(bench.write("lock", ""), StandardOpenOption.WRITE)) {
            assertThat(process.errorReader().lines().filter("holding"::equals).limit(2))
                    .hasSize(2);
            assertThat(lock.tryLock()).isNull();
            // SIGTERM takes the same way out as SIGINT, which a build in the background may have been told to ignore.
            process.toHandle().destroy();
            assertThat(process.waitFor()).isEqualTo(128 + 15);
            assertThat(lock.lock().isValid()).isTrue();
            assertThat(process.errorReader().lines()).isEmpty();
        } finally {
            process.destroy();
        }
    }
}

package dev.lagbench.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.lagbench.game.CodeFailure;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The process and its lines, with real children. */
@Timeout(60)
class ChildTest {
    private static final String GREETED = """
            import os, sys, time
            input()
            print('{"id":1,"version":1,"role":"game"}', flush=True)
            input()
            print('last words', file=sys.stderr, flush=True)
            """;

    @TempDir
    Path folder;

    private Program program(String executable, String source) throws IOException {
        try {
            new ProcessBuilder(executable, "--version").start().destroy();
        } catch (IOException missing) {
            abort(executable + " is not on the PATH");
        }
        String name = executable.equals("node") ? "a b$.mjs" : "a b$.py";
        Files.writeString(folder.resolve(name), source);
        return new Program("game", List.of(executable, name), folder);
    }

    private static Json ask(Program program) {
        return program.child().ask("ask", out -> {}, reply -> reply);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            node    | import { serve } from "lagbench"; console.log(); process.stdin; serve("game", { echo: (r) => ({ v: r.v }) })
            python3 | import lagbench; print(); lagbench.serve("game", {"echo": lambda r: {"v": r["v"]}})
            """)
    void doublesComeBackBitForBit(String executable, String source) throws IOException {
        double[] sent = DoubleStream.concat(
                        DoubleStream.of(-0.0, 0, Double.MIN_VALUE, Double.MAX_VALUE, 2e23, 1e21, 0x1p63, 0x1p53, 0.1),
                        new Random(1).longs(20_000).mapToDouble(Double::longBitsToDouble))
                .filter(Double::isFinite)
                .toArray();
        List<Json> back = program(executable, source)
                .child()
                .ask(
                        "echo",
                        out -> out.writeName("v").writeArray(sent, 0, sent.length),
                        reply -> reply.get("v").items());
        assertThat(back.stream()
                        .mapToLong(number -> Double.doubleToLongBits(number.number()))
                        .toArray())
                .isEqualTo(DoubleStream.of(sent)
                        .mapToLong(Double::doubleToLongBits)
                        .toArray());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sys.exit(5)                                          | exited with status 5
            os.close(1); time.sleep(99)                          | closed its standard output
            print('debug: 1', flush=True); input()               | stray text
            print('{"x": 1}', flush=True); input()               | stray text
            print('{"id": 1}', flush=True); input()              | expected 2 in 'id'
            print('{"id": 2} {"id": 3}', flush=True); input()    | stray text
            while True: print('x' * 9999, end='')                | flooded its standard output
            while True: print('last words' * 99, file=sys.stderr)| flooded its standard error
            """)
    void aFailureIsNamedWithTheLastStandardError(String line, String expected) throws IOException {
        Program program = program("python3", GREETED + line);
        assertThatThrownBy(() -> ask(program))
                .isInstanceOf(CodeFailure.class)
                .hasMessageContainingAll(expected, "last words");
    }

    @Test
    void aHangEnds() throws IOException {
        Program usual = program("python3", "import time; time.sleep(99)");
        Program hasty = new Program("game", usual.command(), folder, Duration.ofSeconds(1));
        assertThatThrownBy(hasty::child).hasMessageContaining("hung for 1s");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"version":2}                         | speaks version 2
            {"id":1,"role":"game"}                | expected 1 in 'version'
            {"id":1,"version":1,"role":"netcode"} | says that it is a netcode
            """)
    void aWrongGreetingIsRefused(String reply, String expected) throws IOException {
        assertThatThrownBy(program("python3", "input(); print('" + reply + "')")::child)
                .hasMessageContaining(expected);
    }

    @Test
    void aMissingProgramIsNamed() {
        assertThatThrownBy(new Program("game", List.of("./absent"), folder)::child)
                .isInstanceOf(CodeFailure.class)
                .hasMessageContainingAll("./absent", "could not start");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void anOrphanThatHoldsThePipesDiesWithItsParent() throws IOException {
        Program program = program("python3", GREETED + """
                import fcntl
                locked, tell = os.pipe()
                if os.fork() == 0:
                    held = open("lock", "w")
                    fcntl.lockf(held, fcntl.LOCK_EX)
                    os.write(tell, b"!")
                    time.sleep(999)
                os.read(locked, 1)
                sys.exit(5)
                """);
        assertThatThrownBy(() -> ask(program)).hasMessageContaining("status 5");
        try (FileChannel lock = FileChannel.open(folder.resolve("lock"), StandardOpenOption.WRITE)) {
            assertThat(lock.lock().isValid()).isTrue();
        }
    }

    @Test
    void eachThreadHasOneChildAndKeepsIt() throws IOException {
        Program program = program(
                "python3", "import os, lagbench; lagbench.serve('game', {'ask': lambda r: {'pid': os.getpid()}})");
        Json first = ask(program).get("pid");
        Json other = CompletableFuture.supplyAsync(() -> ask(program).get("pid"), task -> new Thread(task).start())
                .join();
        assertThat(ask(program).get("pid")).isEqualTo(first).isNotEqualTo(other);
    }
}

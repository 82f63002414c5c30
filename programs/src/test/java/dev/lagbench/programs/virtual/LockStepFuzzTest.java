package dev.lagbench.programs.virtual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lagbench.chance.Chance;
import dev.lagbench.game.CodeFailure;
import dev.lagbench.programs.LaunchCommand;
import dev.lagbench.programs.Mutations;
import dev.lagbench.programs.ProgramRuns;
import dev.lagbench.programs.Programs;
import dev.lagbench.programs.monitor.RunMonitor;
import dev.lagbench.programs.process.RunningProgram;
import dev.lagbench.programs.proxy.TestLinks;
import dev.lagbench.programs.virtual.Frame.Kind;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Values;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whatever comes over a program's socket gives a result or a clear error. The test speaks for both programs. */
@DisabledOnOs(OS.WINDOWS)
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LockStepFuzzTest {
    private static final int PORT = 27_000;
    private static final int FIRST_SOURCE = 32_768;
    private static final byte[] LOOPBACK = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, -1, 127, 0, 0, 1};
    private static final int[] NUMBERS = {0, 1, -1, PORT, FIRST_SOURCE, 65_536, Integer.MAX_VALUE, Integer.MIN_VALUE};
    private static final long[] TIMES = {
        0, -1, Nanos.DAY, Nanos.NEVER / 2 - 1, Nanos.NEVER, Long.MAX_VALUE, Long.MIN_VALUE
    };
    private static final int[] LENGTHS = {0, 1, 4, 7, 8, 15, 16, 17, 2000};

    @TempDir
    Path folder;

    @Test
    void theUndamagedConversationPlaysToItsEnd() throws IOException {
        assertThat(play(bytes(conversation(true)), bytes(conversation(false)), 0)
                        .broken())
                .isFalse();
    }

    @Test
    void damagedFramesGiveAResultOrAClearError() throws IOException {
        int cases = 120;
        int refused = 0;
        for (int seed = 0; seed < cases; seed++) {
            Random random = new Random(seed * 7919L);
            boolean server = random.nextBoolean();
            byte[] damaged = damage(conversation(server), random);
            byte[] other = bytes(conversation(!server));
            try {
                play(server ? damaged : other, server ? other : damaged, (seed % 3 - 1) * 0.1)
                        .results();
            } catch (CodeFailure clear) {
                assertThat(clear.getMessage()).as("seed %d", seed).containsAnyOf("program", "the server", "the client");
                refused++;
            } catch (RuntimeException unclear) {
                throw new AssertionError("seed " + seed, unclear);
            }
        }
        assertThat(refused).isBetween(cases / 10, cases * 9 / 10);
    }

    @ParameterizedTest
    @CsvSource({
        "GO, 0, 8", "ACCEPT, 0, 0", "CONNECTED, 0, 0", "PRINTED, 0, 7", "DATAGRAM, 0, 15", "DATAGRAM, 0, 65524",
        "CONNECT, 0, 15", "CONNECT, 0, 17", "SHUTDOWN, 0, 1", "BIND, -1, 0", "BIND, 9223372036854775807, 0",
                "WAIT, -1, 0"
    })
    void aFrameThatNoPreloadSendsIsRefused(Kind kind, long time, int length) {
        List<Frame> client = conversation(false);
        client.add(1, new Frame(kind, 1, PORT, time, Arrays.copyOf(LOOPBACK, length)));
        assertThatThrownBy(() -> play(bytes(conversation(true)), bytes(client), -0.1))
                .isInstanceOf(CodeFailure.class)
                .hasMessageContaining("wrote over the socket");
    }

    @Test
    void theLongestDatagramIsTaken() throws IOException {
        List<Frame> client = conversation(false);
        // IPv4 leaves 65,535 - 20 - 8 bytes for the data.
        client.add(1, new Frame(Kind.DATAGRAM, 1, PORT, 0, Arrays.copyOf(LOOPBACK, 16 + 65_507)));
        assertThat(play(bytes(conversation(true)), bytes(client), 0).broken()).isFalse();
    }

    @Test
    void aFloodOfSmallFramesIsRefused() {
        List<Frame> client = conversation(false);
        client.addAll(1, Collections.nCopies(1_000_000, new Frame(Kind.BIND, 1, 0, 0, Frame.EMPTY)));
        assertThatThrownBy(() -> play(bytes(conversation(true)), bytes(client), 0))
                .isInstanceOf(CodeFailure.class)
                .hasMessageContaining("over 1000000 times without letting time pass");
    }

    /** Each end sends a datagram and writes to a stream at every step, for longer than the run lasts. */
    private static List<Frame> conversation(boolean server) {
        List<Frame> frames = new ArrayList<>(List.of(new Frame(Kind.HELLO, 0, 0, 0, Frame.EMPTY)));
        byte[] datagram = Arrays.copyOf(LOOPBACK, 20);
        if (server) {
            frames.add(new Frame(Kind.BIND, PORT, 0, 0, Frame.EMPTY));
            frames.add(new Frame(Kind.LISTEN, PORT, 0, 0, Frame.EMPTY));
        } else {
            frames.add(new Frame(Kind.DATAGRAM, 1, PORT, 0, datagram));
            frames.add(new Frame(Kind.CONNECT, 1, PORT, 0, LOOPBACK));
        }
        for (long time = 0; time < 12 * Nanos.SECOND; time += 100 * Nanos.MILLI) {
            frames.add(new Frame(Kind.DATAGRAM, server ? PORT : 1, server ? FIRST_SOURCE : PORT, time, datagram));
            frames.add(new Frame(Kind.WRITE, server ? -FIRST_SOURCE - 1 : 1, 0, time, new byte[3]));
            frames.add(new Frame(Kind.PRINTED, 0, 0, time, new byte[8]));
            frames.add(new Frame(Kind.WAIT, 0, 0, time + 100 * Nanos.MILLI, Frame.EMPTY));
        }
        return frames;
    }

    private static byte[] damage(List<Frame> frames, Random random) {
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            int index = random.nextInt(60);
            Frame old = frames.get(index);
            frames.set(
                    index,
                    new Frame(
                            random.nextInt(3) == 0 ? Kind.values()[random.nextInt(Kind.values().length)] : old.kind(),
                            random.nextInt(3) == 0 ? NUMBERS[random.nextInt(NUMBERS.length)] : old.a(),
                            random.nextInt(3) == 0 ? NUMBERS[random.nextInt(NUMBERS.length)] : old.b(),
                            random.nextInt(4) == 0 ? TIMES[random.nextInt(TIMES.length)] : old.time(),
                            random.nextInt(4) == 0
                                    ? Mutations.noise(LENGTHS[random.nextInt(LENGTHS.length)], random)
                                    : old.payload()));
        }
        byte[] bytes = bytes(frames);
        return random.nextInt(4) == 0
                ? Mutations.splice(bytes, Mutations.noise(random.nextInt(4), random), random)
                : bytes;
    }

    @SuppressWarnings("EnumOrdinal") // The kinds are declared in the order of their numbers.
    private static byte[] bytes(List<Frame> frames) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (Frame frame : frames) {
            out.writeBytes(ByteBuffer.allocate(24)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putInt(frame.kind().ordinal())
                    .putInt(frame.a())
                    .putInt(frame.b())
                    .putInt(frame.payload().length)
                    .putLong(frame.time())
                    .array());
            out.writeBytes(frame.payload());
        }
        return out.toByteArray();
    }

    private static void say(SocketChannel socket, byte[] bytes) {
        try {
            socket.write(ByteBuffer.wrap(bytes));
            socket.shutdownOutput();
        } catch (IOException closed) {
            // The run ended before it had read everything.
        }
    }

    /** The processes end at once, so each program lasts until its bytes have been read. */
    private RunMonitor play(byte[] server, byte[] client, double skew) throws IOException {
        Path own = Files.createTempDirectory(folder, "");
        LaunchCommand command = new LaunchCommand(List.of("true"), own, Map.of(), null);
        Programs programs = new Programs(command, command, OptionalInt.empty(), Map.of(), List.of(), Nanos.SECOND);
        Scenario scenario = new Scenario(
                "fuzz",
                300 * Nanos.MILLI,
                1,
                1,
                new ProgramRuns(programs, new VirtualClock(builder -> {}, builder -> {})),
                Values.NONE,
                ProgramRuns.noRules(),
                List.of(new Scenario.Group("all", 1, TestLinks.read("delay: 50ms"), Values.NONE)),
                List.of());
        RunMonitor monitor = new RunMonitor(programs, scenario, 1);
        List<SteppedProgram> all = new ArrayList<>();
        List<SocketChannel> sockets = new ArrayList<>();
        try {
            for (byte[] said : List.of(server, client)) {
                ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(command.words()));
                all.add(new SteppedProgram(
                        programs, all.size() - 1, builder, unchanged -> {}, own, all.isEmpty() ? 0 : skew));
                SocketChannel socket = SocketChannel.open(
                        UnixDomainSocketAddress.of(builder.environment().get("LAGBENCH_SOCKET")));
                sockets.add(socket);
                new Thread(() -> say(socket, said)).start();
            }
            PacketCapture capture = new PacketCapture(OutputStream.nullOutputStream());
            new VirtualRun(programs, scenario, monitor, all, PORT, Chance.of(1, 1), capture)
                    .play(VirtualNetwork.lookahead(scenario), nanos -> {});
            capture.finish();
            return monitor;
        } finally {
            RunningProgram.killAll(all.stream().map(program -> program.running).toList());
            for (SteppedProgram program : all) {
                program.close();
            }
            for (SocketChannel socket : sockets) {
                socket.close();
            }
        }
    }
}

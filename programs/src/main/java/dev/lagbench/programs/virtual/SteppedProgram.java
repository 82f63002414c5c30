package dev.lagbench.programs.virtual;

import dev.lagbench.game.CodeFailure;
import dev.lagbench.programs.Programs;
import dev.lagbench.programs.monitor.Sighting;
import dev.lagbench.programs.process.RunningProgram;
import dev.lagbench.settings.Nanos;
import dev.lagbench.sim.watchdog.Watchdog;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.UUID;

/** One program on the virtual clock. All times here are true ones; only its own clock, which may be skewed, differs. */
final class SteppedProgram implements AutoCloseable {
    private static final long POLL_MILLIS = 20;

    /** Of datagrams that wait for a frozen program: about what a socket's default buffer holds. */
    private static final int BACKLOG = 256;

    private static final long MOST_UNREAD_BYTES = 16_000_000;
    private static final long MOST_BYTES_IN_A_STEP = 128_000_000;

    /** Each is kept until the step ends, and a small one takes several times its size. */
    private static final int MOST_FRAMES_IN_A_STEP = 1_000_000;

    /** What a program did, in true time. */
    sealed interface Event {
        long time();
    }

    record Said(long time, Frame frame) implements Event {}

    record Printed(long time, String line, List<Sighting> sightings) implements Event {}

    /** {@code hung} where it has not ended, but will never take another step. */
    record Ended(long time, boolean hung) implements Event {}

    /** Those of one instant are ordered by rank, and then by their number in their flow. */
    private record Delivery(long rank, long number, Frame frame) {}

    final int player;
    final RunningProgram running;
    private final StepChannel channel;
    private final String password;
    private final FileChannel output;
    private final StepTimer timer;
    private final double skew;
    private final PriorityQueue<Delivery> inbox =
            new PriorityQueue<>(Comparator.comparingLong((Delivery each) -> each.frame.time())
                    .thenComparingLong(Delivery::rank)
                    .thenComparingLong(Delivery::number));
    private final List<Event> events = new ArrayList<>();
    private long wakesAt = Nanos.NEVER;
    private long ownWakesAt = Long.MAX_VALUE;
    private long reached;
    private long until;
    private long readyAt = Nanos.NEVER;
    private boolean greeted;
    private boolean ended;

    /** The socket and the file of output go in the folder, which is the bench's own. */
    SteppedProgram(Programs programs, int player, ProcessBuilder builder, Preload preload, Path folder, double skew)
            throws IOException {
        this.player = player;
        this.skew = skew;

        Path printed = Files.createFile(folder.resolve("out" + (player + 1)));

        builder.environment().put("LAGBENCH_OUTPUT", printed.toString());
        builder.environment()
                .put("LAGBENCH_PARENT", Long.toString(ProcessHandle.current().pid()));
        String name = RunningProgram.nameOf(player, builder);
        try {
            preload.prepare(builder.redirectOutput(ProcessBuilder.Redirect.appendTo(printed.toFile())));
        } catch (CodeFailure cannot) {
            throw new CodeFailure(name + " cannot run on the virtual clock: " + cannot.what());
        }
        this.channel = preload.hasUnixSockets()
                ? StepChannel.at(folder.resolve("s" + (player + 1)), builder.environment())
                : StepChannel.onLoopback(builder.environment());
        // Anyone on the machine can reach a port, so a program on one has to show that it is ours.
        this.password = preload.hasUnixSockets() ? "" : UUID.randomUUID().toString();
        builder.environment().put("LAGBENCH_PASSWORD", password);
        this.output = FileChannel.open(printed);
        this.running = new RunningProgram(programs, player, name, builder, this::printed);
        this.timer = new StepTimer(running.handle(), Watchdog.patience());
    }

    private void printed(String line, List<Sighting> sightings) {
        events.add(new Printed(reached, line, sightings));
        if (running.saidReady()) {
            readyAt = Math.min(readyAt, reached);
        }
    }

    void startAt(long time) {
        wakesAt = time;
        reached = time;
        readyAt = running.saidReady() ? time : Nanos.NEVER;
    }

    /** When it printed its {@code ready} line, or started if it needs none. */
    long readyAt() {
        return readyAt;
    }

    boolean greeted() {
        return greeted;
    }

    void deliver(Frame frame, long rank, long number) {
        if (frame.time() < until) {
            throw new IllegalStateException("a packet took less than the least delay of its link");
        }
        if (!ended) {
            inbox.add(new Delivery(rank, number, frame));
        }
    }

    /** When it next has anything to do. */
    long dueAt() {
        return ended
                ? Nanos.NEVER
                : Math.min(
                        wakesAt,
                        inbox.isEmpty() ? Nanos.NEVER : inbox.element().frame.time());
    }

    /** Lets it run up to, but not at, the horizon. It was frozen until {@code thawedAt}, if that is later than it was due. */
    void go(long thawedAt, long horizon) throws IOException {
        // A fast clock skips values, so a timer's time would not survive the way through true time.
        long ownDueAt = inbox.isEmpty()
                ? ownWakesAt
                : Math.min(ownWakesAt, own(inbox.element().frame.time()));
        long ownStart = thawedAt > dueAt() ? own(thawedAt) : ownDueAt;
        reached = Math.max(reached, Math.max(dueAt(), thawedAt));
        until = horizon;
        if (greeted) {
            sendGo(ownStart);
        }
    }

    private void sendGo(long ownStart) throws IOException {
        int waiting = 0;
        while (!inbox.isEmpty() && inbox.element().frame.time() < until) {
            Frame frame = inbox.remove().frame;
            boolean held = frame.kind() == Frame.Kind.DATAGRAM && frame.time() < reached;
            if (!held || ++waiting <= BACKLOG) {
                channel.put(frame.at(own(Math.max(frame.time(), reached))));
            }
        }
        long ownHorizon = Math.min(own(until), own(until - 1) + 1);
        byte[] horizon = ByteBuffer.allocate(Long.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(ownHorizon)
                .array();
        channel.put(new Frame(Frame.Kind.GO, 0, 0, ownStart, horizon));
        channel.flush();
    }

    /** Waits until it has run as far as it may, and gives what it did, in order. */
    List<Event> finishStep(boolean inPlay) throws IOException {
        events.clear();
        timer.reset();
        long bytes = 0;
        int frames = 0;
        while (true) {
            Frame frame = channel.next();
            if (frame == null) {
                if (!awaitMore()) {
                    return events;
                }
                if (inPlay && timer.waitsForChild()) {
                    throw unsupported("it waited for another process during play, which takes no virtual time");
                }
                continue;
            }
            if (!greeted && (frame.kind() != Frame.Kind.HELLO || !frame.text().equals(password))) {
                throw new CodeFailure(
                        running.describe("could not reach the bench, since another process took its port"));
            }
            bytes += Frame.HEADER_BYTES + frame.payload().length;
            refuseFlood(bytes, ++frames);
            if (frame.kind() == Frame.Kind.WAIT) {
                ownWakesAt = frame.time();
                wakesAt = frame.time() >= Nanos.NEVER / 2 ? Nanos.NEVER : Math.max(until, trueTime(frame.time()));
                return events;
            }
            take(frame);
        }
    }

    private void refuseFlood(long bytes, int frames) {
        if (bytes > MOST_BYTES_IN_A_STEP) {
            throw new CodeFailure(
                    running.describe("sent over " + MOST_BYTES_IN_A_STEP / 1_000_000 + "MB without letting time pass"));
        }
        if (frames > MOST_FRAMES_IN_A_STEP) {
            throw new CodeFailure(running.describe(
                    "used its sockets over " + MOST_FRAMES_IN_A_STEP + " times without letting time pass"));
        }
    }

    private void take(Frame frame) throws IOException {
        if (frame.kind() == Frame.Kind.HELLO) {
            greeted = true;
            sendGo(own(reached));
            return;
        }
        reached = Math.min(until - 1, Math.max(reached, trueTime(frame.time())));
        if (frame.kind() == Frame.Kind.PRINTED) {
            readOutput(ByteBuffer.wrap(frame.payload())
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .getLong());
        } else if (frame.kind() == Frame.Kind.UNSUPPORTED) {
            throw unsupported(frame.text());
        } else {
            events.add(new Said(reached, frame));
        }
    }

    private CodeFailure unsupported(String what) throws IOException {
        readOutput(output.size());
        return new CodeFailure(running.describe("cannot run on the virtual clock: " + what + ". Use 'clock: real'"));
    }

    /** False where the program has ended or hung. */
    private boolean awaitMore() throws IOException {
        boolean gone = !channel.connected() && !running.running();
        if (channel.await(gone ? 1 : POLL_MILLIS)) {
            return true;
        }
        boolean flooding = output.size() - output.position() > MOST_UNREAD_BYTES;
        if (gone || flooding || timer.overdue()) {
            readOutput(output.size());
            running.endOutput();
            ended = true;
            events.add(new Ended(reached, !gone));
        }
        return !ended;
    }

    private void readOutput(long size) throws IOException {
        while (output.position() < size) {
            ByteBuffer bytes = ByteBuffer.allocate((int) Math.min(1 << 16, size - output.position()));
            if (output.read(bytes) < 0) {
                return;
            }
            running.take(bytes.array(), bytes.position(), reached);
            running.check();
        }
    }

    private long own(long time) {
        return time + (long) Math.floor((double) time * skew);
    }

    /** The last true time at which its clock shows this, or the first after it where a fast clock skips it. */
    private long trueTime(long ownTime) {
        long time = skew == 0 ? ownTime : (long) ((double) ownTime / (1 + skew)) - 2;
        while (own(time) < ownTime || own(time + 1) == ownTime) {
            time++;
        }
        return time;
    }

    /** The program ends by itself when its socket closes. */
    @Override
    public void close() throws IOException {
        channel.close();
        output.close();
    }
}

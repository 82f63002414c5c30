package dev.lagbench.programs.proxy;

import dev.lagbench.measure.Meaning;
import dev.lagbench.measure.Metric;
import dev.lagbench.settings.Nanos;
import dev.lagbench.sim.clock.Clock;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Carries real UDP and TCP over simulated links, in real time. One thread reads, writes and calls the links. */
public final class Proxy implements AutoCloseable {
    public static final Metric.Histogram LATENESS = new Metric.Histogram(
            "proxy_lateness",
            Metric.Unit.MILLISECONDS,
            "How long after its time the proxy passed each message on. It comes from the machine, not from the link.",
            new Meaning(Meaning.Role.DETAIL, Metric.Better.NEITHER, false, null, null, false));

    /** A sleeping thread wakes about this late, so the alarm is set this early and the rest is spent polling. */
    private static final long WAKING_NANOS = Nanos.MILLI / 8;

    /** The clock does not say when its own events are due, so it is advanced at least this often. */
    private static final long LONGEST_WAIT_MILLIS = 2;

    private final Selector selector = Selector.open();
    private final Alarm alarm = new Alarm(selector::wakeup);
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final Thread thread = new Thread(this::run, "proxy");
    private final Scheduler scheduler;
    private final ProxyContext context;

    private volatile boolean closing;
    private volatile @Nullable Throwable failure;

    /** The listener is told, on the proxy's thread, how late each delivery was after {@link #begin}. */
    public Proxy(LongConsumer latenessNanos) throws IOException {
        this(latenessNanos, System::nanoTime, Limits.USUAL);
    }

    Proxy(LongConsumer latenessNanos, LongSupplier nanoTime, Limits limits) throws IOException {
        scheduler = new Scheduler(nanoTime);
        context = new ProxyContext(selector, scheduler, limits, latenessNanos);
        thread.setDaemon(true);
        thread.start();
    }

    /** Forwards UDP and TCP from one port, which it returns. Port 0 picks a free one. */
    public synchronized int listen(InetSocketAddress on, InetSocketAddress target, LinkSource links)
            throws IOException {
        rethrow();
        ListeningPort port = ListeningPort.bind(context, on, target, links);
        execute(port::start);
        return port.number();
    }

    /** The clock's present is this instant. From now the proxy's thread advances it, and all flows use links. */
    public void begin(Clock clock) {
        scheduler.begin(clock);
        selector.wakeup();
    }

    /** The time on the clock that was given to {@link #begin}. Any thread may ask. */
    public long now() {
        return scheduler.realTimeOnClock();
    }

    /** Runs a task on the proxy's thread, after those before it, with the clock brought up to the present. */
    public void execute(Runnable task) {
        tasks.add(task);
        selector.wakeup();
    }

    /** How many datagrams and connections the proxy itself has turned away, for want of room. Any thread may ask. */
    public long turnedAway() {
        return context.turnedAway.get();
    }

    /** Throws whatever ended the proxy's thread, if anything did. */
    public void rethrow() {
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure instanceof RuntimeException exception) {
            throw exception;
        }
    }

    /** Runs the tasks that are waiting, closes every socket, and returns when the proxy's threads have ended. */
    @Override
    public void close() {
        closing = true;
        selector.wakeup();
        Threads.join(thread);
    }

    private void run() {
        try {
            while (!closing) {
                runTasks();
                scheduler.catchUp();
                select();
            }
            runTasks();
        } catch (IOException e) {
            failure = new UncheckedIOException(e);
        } catch (RuntimeException | Error e) {
            failure = e;
        } finally {
            alarm.close();
            closeSockets();
        }
    }

    private void runTasks() {
        for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
            scheduler.catchUp();
            task.run();
        }
    }

    private void select() throws IOException {
        long wait = scheduler.untilNext() - WAKING_NANOS;
        if (wait <= 0) {
            selector.selectNow(Proxy::handle);
            return;
        }
        if (wait < 2 * LONGEST_WAIT_MILLIS * Nanos.MILLI) {
            alarm.ringIn(wait);
        }
        selector.select(Proxy::handle, LONGEST_WAIT_MILLIS);
    }

    private static void handle(SelectionKey key) {
        if (key.isValid()) {
            ((Runnable) key.attachment()).run();
        }
    }

    private synchronized void closeSockets() {
        selector.keys().forEach(key -> Sockets.close(key.channel()));
        Sockets.close(selector);
    }
}

package dev.lagbench.bridge;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Every child of this JVM. A thread has one for each role, and takes over a spare one before it starts another. */
public final class Children {
    static final long WATCH_MILLIS = 100;

    private static final List<Child> ALL = new CopyOnWriteArrayList<>();
    private static final ThreadLocal<Map<String, Child>> OWN = ThreadLocal.withInitial(HashMap::new);
    /** Those that speak no protocol. */
    private static final List<ProcessTree> PROGRAMS = new CopyOnWriteArrayList<>();

    private static boolean exiting;

    static {
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(Children::endAll));
        } catch (IllegalStateException shuttingDown) {
            exiting = true;
        }
        Thread watchdog = new Thread(Children::watch, "lagbench-watchdog");
        watchdog.setDaemon(true);
        watchdog.start();
    }

    private Children() {}

    static Child ofThisThread(Program program) {
        Map<String, Child> own = OWN.get();
        Child child = own.get(program.role());
        if (child != null && child.serves(program)) {
            return child;
        }
        if (child != null) {
            child.release();
        }
        child = spareOrNew(program);
        own.put(program.role(), child);
        child.greet();
        return child;
    }

    private static synchronized Child spareOrNew(Program program) {
        holdIfExiting();
        for (Child child : ALL) {
            if (child.adopt(program)) {
                return child;
            }
        }
        Child child = new Child(program);
        ALL.add(child);
        tellReaper();
        return child;
    }

    /** From now on, whatever ends the bench also ends its children and removes its temporary files. */
    static synchronized void prepare() throws IOException {
        holdIfExiting();
        Reaper.start();
    }

    /** Starts a program that cannot outlive the bench. */
    public static synchronized ProcessTree start(ProcessBuilder builder) throws IOException {
        holdIfExiting();
        ProcessTree tree = new ProcessTree(builder);
        PROGRAMS.add(tree);
        tellReaper();
        return tree;
    }

    /** After Ctrl-C, a thread must neither start a child nor report that its own was killed. */
    public static synchronized void holdIfExiting() {
        while (exiting) {
            try {
                // Waiting gives up the lock, which a second shutdown hook may need.
                Children.class.wait();
            } catch (InterruptedException interrupted) {
                // The JVM is about to end, and this thread with it.
            }
        }
    }

    private static void watch() {
        while (true) {
            LockSupport.parkNanos(WATCH_MILLIS * 1_000_000);
            ALL.removeIf(child -> !child.watch());
            PROGRAMS.removeIf(tree -> tree.pids().isEmpty());
            tellReaper();
        }
    }

    private static synchronized void tellReaper() {
        Reaper.keep(
                Stream.concat(ALL.stream().map(Child::pids), PROGRAMS.stream().map(ProcessTree::pids))
                        .flatMap(List::stream)
                        .toList());
    }

    /** For a JVM that is shutting down. No child starts after it. */
    public static void endAll() {
        synchronized (Children.class) {
            exiting = true;
        }
        ALL.forEach(child -> child.stop("was stopped with the bench"));
        PROGRAMS.forEach(ProcessTree::end);
        TemporaryFolder.removeAll();
        Reaper.dismiss();
    }
}

package dev.lagbench.bridge;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;

/** Drains a child's standard error. The start is passed on to the bench's own, and the end is kept for a failure. */
public final class ErrorStream {
    static final int MOST_MEGABYTES = 8;

    private static final int KEPT_CHARACTERS = 4000;
    private static final int KEPT_LINES = 20;
    private static final int SHOWN_CHARACTERS = 16_000;
    private static final long LAST_WORDS_MILLIS = 1000;
    private static final Pattern CONTROL = Pattern.compile("\\e\\[[\\d;]*m|[\\p{Cc}&&[^\\n\\t]]");

    /** By all children together. */
    private static final AtomicLong SHOWN = new AtomicLong();

    private final StringBuilder tail = new StringBuilder();
    private final AtomicLong sinceReply = new AtomicLong();
    private final Thread thread;
    private volatile boolean showing;

    ErrorStream(InputStream stream) {
        thread = new Thread(() -> drain(stream), "lagbench-child-errors");
        thread.setDaemon(true);
        thread.start();
    }

    /** Text from a child, with nothing in it that a terminal would obey. */
    public static String plain(CharSequence text) {
        return CONTROL.matcher(text).replaceAll("");
    }

    private void drain(InputStream stream) {
        char[] chunk = new char[8192];
        try (Reader reader = new InputStreamReader(stream, StandardCharsets.UTF_8)) {
            for (int read = reader.read(chunk); read >= 0; read = reader.read(chunk)) {
                sinceReply.addAndGet(read);
                keep(new String(chunk, 0, read));
            }
        } catch (IOException closed) {
            // Stopping the child closes the stream.
        }
    }

    private synchronized void keep(String text) {
        tail.append(text).delete(0, Math.max(0, tail.length() - KEPT_CHARACTERS));
        if (showing) {
            show(text);
        }
    }

    /** Until the child has greeted, its output waits: if it cannot start, the failure quotes it. */
    synchronized void startShowing() {
        showing = true;
        show(tail.toString());
    }

    private static void show(String text) {
        long before = SHOWN.getAndAdd(text.length());
        if (before < SHOWN_CHARACTERS) {
            boolean last = before + text.length() >= SHOWN_CHARACTERS;
            System.err.print(plain(text) + (last ? "\nbench: the rest of the program's output is not shown\n" : ""));
        }
    }

    void replied() {
        sinceReply.lazySet(0);
    }

    boolean flooded() {
        return sinceReply.get() > MOST_MEGABYTES << 20;
    }

    /** The last lines of a child that has been stopped. */
    List<String> lastLines() {
        try {
            thread.join(LAST_WORDS_MILLIS);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
        synchronized (this) {
            List<String> lines = plain(tail).strip().lines().toList();
            return lines.subList(Math.max(0, lines.size() - KEPT_LINES), lines.size());
        }
    }
}

package dev.lagbench.bridge;

import dev.lagbench.game.CodeFailure;
import dev.lagbench.sim.watchdog.Watchdog;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/**
 * A running {@link Program}, which answers each line of JSON with one of its own. The thread that owns it reads and
 * writes the pipes itself, since a hand-over would double the cost of a round trip. A watchdog frees that thread by
 * killing the child.
 */
public final class Child {
    public static final int VERSION = 1;

    private static final String NOT_STARTED = "could not start";
    private static final long SPARE_MILLIS = 2000;
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            // So that NaN is refused by the name of its key, not as stray text.
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .rootValueSeparator("")
            .build();

    private final Program program;
    private final ProcessTree processTree;
    private final OutputStream requests;
    private final ByteArrayOutputStream request = new ByteArrayOutputStream();
    private final JsonGenerator generator = JSON.createGenerator(ObjectWriteContext.empty(), request);
    private final Lines replies;
    private final ErrorStream errors;

    private long id;
    private @Nullable Json hello;
    private @Nullable Object preparedFor;
    private volatile @Nullable Thread owner = Thread.currentThread();
    private volatile @Nullable String stoppedBecause;

    /** The id of the request that awaits its reply, or 0. */
    private volatile long awaited;

    // The watchdog's. It counts its rounds, so that a suspended bench does not take the pause for a hang.
    private long watched;
    private long stillMillis;

    Child(Program program) {
        this.program = program;
        try {
            ProcessBuilder builder = new ProcessBuilder(program.command())
                    .directory(program.folder().toFile());
            Clients.offer(builder.environment());
            processTree = new ProcessTree(builder);
        } catch (IOException failed) {
            throw crash(program + " could not start: " + failed.getMessage());
        }
        requests = processTree.process.getOutputStream();
        replies = new Lines(processTree.process.getInputStream());
        errors = new ErrorStream(processTree.process.getErrorStream());
    }

    void greet() {
        if (hello == null) {
            hello = ask(
                    "hello",
                    out -> out.writeNumberProperty("version", VERSION).writeStringProperty("role", program.role()),
                    this::checkHello);
            processTree.remember();
            errors.startShowing();
        }
    }

    private Json checkHello(Json reply) {
        String role = reply.get("role").text();
        if (!role.equals(program.role())) {
            throw failure("says that it is a " + role);
        }
        return reply;
    }

    /** Reads the child's reply to {@code hello}. */
    public <T> T hello(Function<Json, T> read) {
        try {
            return read.apply(Objects.requireNonNull(hello));
        } catch (BadReply bad) {
            throw failure("hello", bad);
        }
    }

    /** As the other {@code ask}, where an error in the user's code ends the run. */
    public <T> T ask(String type, Consumer<JsonGenerator> keys, Function<Json, T> read) {
        return ask(type, keys, read, error -> failure("threw " + error));
    }

    /**
     * One round trip.
     *
     * @param keys writes the request's keys, other than {@code id} and {@code type}
     * @param read reads the reply, and may throw {@link BadReply}
     * @param thrown makes the exception for a reply that holds an {@code error}
     */
    public <T> T ask(
            String type,
            Consumer<JsonGenerator> keys,
            Function<Json, T> read,
            Function<String, RuntimeException> thrown) {
        generator.writeStartObject().writeNumberProperty("id", ++id).writeStringProperty("type", type);
        keys.accept(generator);
        generator.writeEndObject().writeRaw('\n').flush();
        exchange(type);
        try {
            Json reply = parse();
            checkEnvelope(reply);
            if (reply.get("error").present()) {
                throw thrown.apply(ErrorStream.plain(reply.get("error").text()));
            }
            return read.apply(reply);
        } catch (BadReply bad) {
            throw failure(type, bad);
        }
    }

    private void checkEnvelope(Json reply) {
        // Another version may have another envelope.
        if (id == 1 && reply.get("version").present() && reply.get("version").whole() != VERSION) {
            throw failure("speaks version " + reply.get("version").whole()
                    + " of the protocol, and this bench speaks version " + VERSION);
        }
        if (!reply.get("id").present()) {
            throw stray();
        }
        if (reply.get("id").whole() != id) {
            throw reply.get("id").expected(Long.toString(id));
        }
        if (id == 1 && !reply.get("error").present() && !reply.get("version").present()) {
            throw reply.get("version").expected(Integer.toString(VERSION));
        }
    }

    private void exchange(String type) {
        awaited = id;
        send();
        Lines.Found found;
        try {
            found = replies.next();
        } catch (IOException closed) {
            found = Lines.Found.END;
        }
        awaited = 0;
        errors.replied();
        if (found == Lines.Found.TOO_LONG) {
            throw failure("flooded its standard output with a line of over " + Lines.LONGEST_MEGABYTES + " MB");
        }
        if (found == Lines.Found.END) {
            String unfinished = replies.length() == 0 ? "" : "; its output ends in:\n  " + replies.excerpt();
            String why = whySilent();
            throw failure(why.equals(NOT_STARTED) ? why : why + ", with '" + type + "' unanswered" + unfinished);
        }
    }

    private void send() {
        try {
            request.writeTo(requests);
            requests.flush();
        } catch (IOException closed) {
            // The child has gone. What it left in its output, or the end of that, says more than this does.
        }
        request.reset();
    }

    private String whySilent() {
        String because = stoppedBecause;
        if (because != null) {
            return because;
        }
        try {
            return processTree.process.waitFor(1, TimeUnit.SECONDS) ? exited() : "closed its standard output";
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            return "was interrupted";
        }
    }

    private String exited() {
        int status = processTree.process.exitValue();
        return id <= 1 && ProcessTree.neverStarted(status) ? NOT_STARTED : "exited with status " + status;
    }

    private Json parse() {
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), replies.bytes(), 0, replies.length())) {
            if (parser.nextToken() == JsonToken.START_OBJECT) {
                Json reply = Json.read("the reply", parser);
                if (parser.nextToken() == null) {
                    return reply;
                }
            }
        } catch (JacksonException notJson) {
            throw stray();
        }
        throw stray();
    }

    private RuntimeException stray() {
        return failure("printed stray text on its standard output, which is for replies; print to standard error\n  "
                + (replies.excerpt().isEmpty() ? "(an empty line)" : replies.excerpt()));
    }

    /** Stops the child, and gives the exception that ends the run. {@code what} follows the program's name. */
    public RuntimeException failure(String what) {
        Children.holdIfExiting();
        stop("failed earlier");
        List<String> last = errors.lastLines();
        String words = last.isEmpty() ? "" : "\nIts last standard error:\n  " + String.join("\n  ", last);
        return crash(program + " " + what + words);
    }

    /** For a reply that turns out to be bad after {@link #ask} has returned. */
    public RuntimeException failure(String type, BadReply bad) {
        return failure("gave a bad reply to '" + type + "': " + bad.getMessage() + "\nIts last reply:\n  "
                + replies.excerpt());
    }

    private static CodeFailure crash(String message) {
        return new CodeFailure(ErrorStream.plain(message));
    }

    /** Notes what the child is being set up for. True where it was last set up for something else. */
    public boolean prepare(Object purpose) {
        boolean changed = !purpose.equals(preparedFor);
        preparedFor = purpose;
        return changed;
    }

    /** Whether it has been asked nothing since {@code hello}. */
    public boolean fresh() {
        return id <= 1;
    }

    /** Stops a child that may hold something of an earlier run, or be in the middle of one. */
    public void retire() {
        stop("was no longer needed");
    }

    /** Lets another thread take this child over. One that nobody takes is stopped. */
    public synchronized void release() {
        if (Thread.currentThread().equals(owner)) {
            owner = null;
        }
    }

    boolean serves(Program wanted) {
        return stoppedBecause == null && Thread.currentThread().equals(owner) && program.equals(wanted);
    }

    synchronized boolean adopt(Program wanted) {
        if (spare() && program.equals(wanted)) {
            owner = Thread.currentThread();
        }
        return serves(wanted);
    }

    private boolean spare() {
        Thread thread = owner;
        return thread == null || !thread.isAlive();
    }

    /** One round of the watchdog. False once the child has been stopped, and nobody waits for it. */
    synchronized boolean watch() {
        long now = spare() ? -1 : awaited;
        stillMillis = now == watched ? stillMillis + Children.WATCH_MILLIS : 0;
        watched = now;
        if (stoppedBecause != null) {
            return stillAwaited(now > 0);
        }
        if (!processTree.process.isAlive()) {
            stop(exited());
        } else if (errors.flooded()) {
            stop("flooded its standard error with over " + ErrorStream.MOST_MEGABYTES + " MB");
        } else if (now > 0 && stillMillis >= program.patience().toMillis()) {
            stoppedBecause = "hung for " + program.patience().toSeconds() + "s (" + Watchdog.PATIENCE_VARIABLE
                    + " sets how long to wait)";
            processTree.interrupt();
            processTree.end();
        } else if (now < 0 && stillMillis >= SPARE_MILLIS) {
            stop("was no longer needed");
        }
        if (stoppedBecause != null) {
            stillMillis = 0;
        }
        return true;
    }

    /** A process that has detached itself can hold the child's output open, and then nothing frees the reader. */
    private boolean stillAwaited(boolean waiting) {
        Thread reader = owner;
        if (waiting && reader != null && stillMillis >= SPARE_MILLIS) {
            Watchdog.abandon(
                    reader,
                    crash(program + " " + stoppedBecause + ", and a process that it started keeps its output open"));
            return false;
        }
        return waiting;
    }

    List<Long> pids() {
        return processTree.pids();
    }

    synchronized void stop(String because) {
        if (stoppedBecause == null) {
            stoppedBecause = because;
        }
        processTree.end();
    }
}

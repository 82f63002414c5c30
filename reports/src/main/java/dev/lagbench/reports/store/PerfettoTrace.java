package dev.lagbench.reports.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lagbench.explain.story.Incident;
import dev.lagbench.explain.story.Stretch;
import dev.lagbench.reports.json.ExplainJson;
import dev.lagbench.reports.json.ReportJson;
import dev.lagbench.results.Wording;
import dev.lagbench.settings.Nanos;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;

/**
 * Writes a run in Chrome's trace-event format, which Perfetto opens. Each player is a process. Spans that may overlap
 * are async events, since those of one thread have to nest. Times are microseconds.
 */
public final class PerfettoTrace implements Closeable {
    private static final String OPENING = "{\"traceEvents\":[";

    private final Path file;
    private final AtomicWriter writer;
    /** It keeps a failure for the end, which would otherwise pass for a crash of the run. */
    private final PrintStream out;

    private final JsonGenerator json;
    private final ReportJson values;
    private long spans;

    /** Nothing but an earlier trace is replaced, and that only by {@link #finish}. */
    public PerfettoTrace(Path file, List<String> groups) throws IOException {
        if (Files.exists(file) && !isTrace(file)) {
            throw new IOException(
                    "'" + file + "' exists and is not a trace, so it was left alone; choose another name");
        }
        this.file = file;
        this.writer = AtomicWriter.withoutLock(file);
        try {
            this.out = new PrintStream(writer.open(), false, UTF_8);
        } catch (IOException failure) {
            throw new IOException("cannot write '" + file + "': its folder cannot be made or written to", failure);
        }

        this.json = ReportJson.FACTORY.createGenerator(ObjectWriteContext.empty(), out);
        this.values = new ReportJson(json);
        json.writeStartObject();
        json.writeArrayPropertyStart("traceEvents");
        for (int player = 1; player <= groups.size(); player++) {
            String name = "player " + player + " (" + groups.get(player - 1) + ")";
            event("M", "process_name", "__metadata", player, 0, ExplainJson.object("args", Map.of("name", name)));
        }
    }

    private static boolean isTrace(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            String start = new String(in.readNBytes(OPENING.length()), UTF_8);
            return start.isEmpty() || start.equals(OPENING);
        }
    }

    /** A span over its chain, an instant where it happened, and a span for each message. */
    public void add(Incident incident) {
        Incident.Remedy remedy = incident.remedy();
        List<String> facts = incident.facts().stream()
                .map(fact -> Wording.time(fact.at()) + " " + fact.text())
                .toList();
        Map<String, @Nullable Object> args =
                ExplainJson.object("cause", incident.cause(), "title", incident.title(), "facts", facts);
        if (remedy != null) {
            args.put("remedy", remedy.text());
        }
        String kind = incident.kind().key();
        int player = incident.player();
        event(
                "i",
                kind + ": " + incident.cause(),
                kind,
                player,
                incident.at(),
                ExplainJson.object("s", "t", "args", args));
        span(kind, "chain", player, incident.facts().get(0).at(), incident.at(), args);
        for (Incident.Exchange message : incident.messages()) {
            Long arrived = message.arrivedAt();
            span(
                    message.up() ? "sent" : "received",
                    "message",
                    player,
                    message.sentAt(),
                    arrived == null ? message.sentAt() : arrived,
                    ExplainJson.object("label", message.label(), "fate", message.fate()));
        }
    }

    /** Counters of delay, lead and error, an instant for each loss, and a span for each hitch that begins in it. */
    public void add(Stretch stretch) {
        int player = stretch.player();
        for (Stretch.Trip trip : stretch.packets()) {
            String way = trip.up() ? "up" : "down";
            if (trip.lost()) {
                event("i", "lost " + way, "link", player, trip.sentAt(), ExplainJson.object("s", "t"));
            } else {
                counter("delay " + way, "ms", player, trip.sentAt(), (double) trip.delay() / Nanos.MILLI);
            }
        }
        for (Stretch.Hitch hitch : stretch.hitches()) {
            if (hitch.start() >= stretch.start() || stretch.start() == 0) {
                span(hitch.kind(), "hitch", player, hitch.start(), hitch.end(), Map.of());
            }
        }
        for (Stretch.Sample sample : stretch.samples()) {
            counter("lead", "ticks", player, sample.at(), sample.lead());
            Stretch.Place server = sample.server();
            if (server != null) {
                counter("drawn from server", "m", player, sample.at(), distance(sample.drawn(), server));
            }
        }
    }

    private static double distance(Stretch.Place a, Stretch.Place b) {
        double x = a.x() - b.x();
        double y = a.y() - b.y();
        double z = a.z() - b.z();
        return Math.sqrt(x * x + y * y + z * z);
    }

    private void counter(String name, String unit, int player, long at, double value) {
        if (Double.isFinite(value)) {
            begin("C", name, "play", player, at);
            json.writeObjectPropertyStart("args");
            json.writeNumberProperty(unit, BigDecimal.valueOf(Math.round(value * 1000), 3));
            json.writeEndObject();
            json.writeEndObject();
        }
    }

    private void span(String name, String category, int player, long from, long to, Map<String, ?> args) {
        // A plain id is global, which would take the span out of its player's process.
        Map<String, String> id = Map.of("local", "0x" + Long.toHexString(++spans));
        event("b", name, category, player, from, ExplainJson.object("id2", id, "args", args));
        event("e", name, category, player, to, ExplainJson.object("id2", id));
    }

    private void event(
            String phase, String name, String category, int player, long at, Map<String, @Nullable Object> rest) {
        begin(phase, name, category, player, at);
        rest.forEach((key, value) -> {
            json.writeName(key);
            values.plain(value);
        });
        json.writeEndObject();
    }

    /** Perfetto drops an event whose time is negative, as one in the warm-up would be. */
    private void begin(String phase, String name, String category, int player, long at) {
        json.writeStartObject();
        json.writeStringProperty("ph", phase);
        json.writeStringProperty("name", name);
        json.writeStringProperty("cat", category);
        json.writeNumberProperty("pid", player);
        json.writeNumberProperty("tid", player);
        json.writeNumberProperty("ts", Math.max(0, at) / 1000);
    }

    /** Puts the trace in its place. */
    public void finish() throws IOException {
        json.writeEndArray();
        json.writeStringProperty("displayTimeUnit", "ms");
        json.writeEndObject();
        json.close();
        if (out.checkError()) {
            throw new IOException("cannot write '" + file + "' in full; is the disk full?");
        }
        writer.commit();
    }

    @Override
    public void close() throws IOException {
        try (writer) {
            json.close();
        }
    }
}

package dev.lagbench.reports.json;

import dev.lagbench.explain.story.Incident;
import dev.lagbench.reports.Explanation;
import dev.lagbench.results.Results;
import dev.lagbench.results.Tally;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Explains a run as one JSON document, with every event. */
public final class ExplainJson implements Explanation {
    private final PrintStream out;
    private final Heading heading;
    private final JsonGenerator json;
    private final ReportJson values;

    public ExplainJson(PrintStream out, Heading heading) {
        this.out = out;
        this.heading = heading;
        this.json = ReportJson.FACTORY.createGenerator(new ReportJson.Indented(), out);
        this.values = new ReportJson(json);
        json.writeStartObject();
        json.writeNumberProperty("format", ReportJson.FORMAT);
        json.writeStringProperty("scenario", heading.scenario());
        json.writeNumberProperty("run", heading.run());
        json.writeArrayPropertyStart("events");
    }

    @Override
    public void add(Incident incident) {
        Incident.Remedy remedy = incident.remedy();
        Map<String, @Nullable Object> event = new LinkedHashMap<>();
        event.put("at_ms", millis(incident.at()));
        event.put("player", incident.player());
        event.put("group", heading.groups().get(incident.player() - 1));
        event.put("kind", incident.kind().key());
        event.put("cause", incident.cause());
        event.put("title", incident.title());
        event.put("metres", incident.metres());
        event.put(
                "facts",
                incident.facts().stream()
                        .map(fact -> object("at_ms", millis(fact.at()), "text", fact.text()))
                        .toList());
        event.put(
                "fields",
                incident.differences().stream().map(ExplainJson::field).toList());
        event.put(
                "remedy",
                remedy == null ? null : object("key", remedy.key(), "value", remedy.value(), "text", remedy.text()));
        event.put(
                "messages",
                incident.messages().stream().map(ExplainJson::message).toList());
        values.plain(event);
    }

    private static Map<String, @Nullable Object> field(Incident.Difference difference) {
        return object(
                "field",
                difference.field(),
                "predicted",
                difference.predicted(),
                "actual",
                difference.actual(),
                "apart",
                difference.apart(),
                "tolerance",
                difference.tolerance());
    }

    private static Map<String, @Nullable Object> message(Incident.Exchange message) {
        Long arrived = message.arrivedAt();
        return object(
                "direction",
                message.up() ? "up" : "down",
                "label",
                message.label(),
                "sent_ms",
                millis(message.sentAt()),
                "arrived_ms",
                arrived == null ? null : millis(arrived),
                "fate",
                message.fate());
    }

    /** Keys and values in turn. */
    public static Map<String, @Nullable Object> object(@Nullable Object... pairs) {
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        for (int i = 0; i < pairs.length; i += 2) {
            object.put(String.valueOf(pairs[i]), pairs[i + 1]);
        }
        return object;
    }

    private static BigDecimal millis(long nanos) {
        return BigDecimal.valueOf(nanos, 6).stripTrailingZeros();
    }

    @Override
    public void finish(long hidden, Results results) {
        json.writeEndArray();
        json.writeNumberProperty("filtered_out", hidden);
        Tally run = results.total().pooled();
        json.writeObjectPropertyStart("counted");
        Explanation.counted(run)
                .forEach(counter -> json.writeNumberProperty(counter.name(), run.count(counter.name())));
        json.writeEndObject();
        json.writeName("violations");
        values.plain(results.violations());
        json.writeEndObject();
        json.flush();
        out.print("\n");
    }
}

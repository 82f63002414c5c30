package dev.lagbench.reports.html;

import dev.lagbench.explain.story.Incident;
import dev.lagbench.explain.story.Story;
import dev.lagbench.explain.story.Stretch;
import dev.lagbench.reports.Invocation;
import dev.lagbench.reports.document.Cell;
import dev.lagbench.reports.document.Figures;
import dev.lagbench.reports.document.Table;
import dev.lagbench.settings.Nanos;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Packs an excerpt for a page. Long series are written as differences, which are short. */
final class ExcerptJson {
    private static final int NEAR_METRES = 25;

    private ExcerptJson() {}

    static PageData of(Story story, Excerpt excerpt) {
        List<PageData> hitches = new ArrayList<>();
        for (Stretch.Hitch hitch : excerpt.stretch().hitches()) {
            if (hitch.end() >= excerpt.start() && hitch.start() <= excerpt.end()) {
                hitches.add(new PageData()
                        .with("kind", hitch.kind())
                        .with("start", millis(hitch.start()))
                        .with("end", millis(hitch.end())));
            }
        }
        List<PageData> incidents = new ArrayList<>();
        for (Incident incident : excerpt.incidents()) {
            incidents.add(incident(incident));
        }
        return withPlaces(excerpt)
                .with("label", label(story, excerpt))
                .with("start", millis(excerpt.start()))
                .with("end", millis(excerpt.end()))
                .with("focus", millis(excerpt.focus()))
                .with("up", packets(excerpt, true))
                .with("down", packets(excerpt, false))
                .with("hitches", hitches)
                .with("incidents", incidents);
    }

    static String label(Story story, Excerpt excerpt) {
        int player = excerpt.stretch().player();
        boolean oneGroup =
                story.groups().get(0).equals(story.groups().get(story.groups().size() - 1));
        return "player " + player + (oneGroup ? "" : " (" + story.groups().get(player - 1) + ")") + ", "
                + seconds(excerpt.start()) + " to " + seconds(excerpt.end()) + ": "
                + Figures.counted(excerpt.incidents().size(), "event");
    }

    static String seconds(long nanos) {
        return BigDecimal.valueOf(nanos, 9)
                        .setScale(1, RoundingMode.HALF_UP)
                        .stripTrailingZeros()
                        .toPlainString() + "s";
    }

    private static PageData packets(Excerpt excerpt, boolean up) {
        Steps at = new Steps();
        Steps delay = new Steps();
        Steps lost = new Steps();
        for (Stretch.Trip trip : excerpt.stretch().packets()) {
            if (trip.up() == up && excerpt.holds(trip.sentAt())) {
                (trip.lost() ? lost : at).add(millis(trip.sentAt()));
                if (!trip.lost()) {
                    delay.add(millis(trip.delay() * 10));
                }
            }
        }
        return new PageData().with("at", at.all()).with("delay", delay.all()).with("lost", lost.all());
    }

    private static PageData withPlaces(Excerpt excerpt) {
        PackedTrack drawn = new PackedTrack();
        PackedTrack predicted = new PackedTrack();
        PackedTrack server = new PackedTrack();
        Map<Integer, PackedTrack> others = new TreeMap<>();
        Steps leadAt = new Steps();
        Steps lead = new Steps();
        for (Stretch.Sample sample : excerpt.stretch().samples()) {
            if (!excerpt.holds(sample.at())) {
                continue;
            }
            long at = millis(sample.at());
            drawn.add(at, sample.drawn());
            predicted.add(at, sample.predicted());
            server.add(at, sample.server());
            for (Stretch.Neighbour other : sample.others()) {
                if (isNear(other.place(), sample.drawn())) {
                    others.computeIfAbsent(other.player(), player -> new PackedTrack())
                            .add(at, other.place());
                }
            }
            if (!Float.isNaN(sample.lead())) {
                leadAt.add(at);
                lead.add(Math.round(sample.lead() * 100.0));
            }
        }
        return new PageData()
                .with("lead", new PageData().with("at", leadAt.all()).with("ticks", lead.all()))
                .with("drawn", drawn.json())
                .with("predicted", predicted.json())
                .with("server", server.json())
                .with("others", others.values().stream().map(PackedTrack::json).toList());
    }

    private static boolean isNear(Stretch.Place one, Stretch.Place other) {
        return Math.abs(one.x() - other.x()) < NEAR_METRES && Math.abs(one.z() - other.z()) < NEAR_METRES;
    }

    private static PageData incident(Incident incident) {
        List<PageData> facts = new ArrayList<>();
        for (Incident.Fact fact : incident.facts()) {
            facts.add(new PageData().with("at", millis(fact.at())).with("text", fact.text()));
        }
        List<PageData> messages = new ArrayList<>();
        for (Incident.Exchange message : incident.messages()) {
            Long arrived = message.arrivedAt();
            messages.add(new PageData()
                    .with("up", message.up())
                    .with("label", message.label())
                    .with("sent", millis(message.sentAt()))
                    .with("arrived", arrived == null ? null : millis(arrived))
                    .with("fate", message.fate()));
        }
        PageData json = new PageData()
                .with("kind", incident.kind().key())
                .with("cause", incident.cause())
                .with("at", millis(incident.at()))
                .with("title", incident.title())
                .with("facts", facts)
                .with("differences", differences(incident.differences()))
                .with("remedy", null)
                .with("messages", messages);
        Incident.Remedy remedy = incident.remedy();
        if (remedy != null) {
            String option = "--set " + Invocation.quoted(remedy.key() + "=" + remedy.value());
            json.with("remedy", new PageData().with("text", remedy.text()).with("option", option));
        }
        return json;
    }

    private static @Nullable PageData differences(List<Incident.Difference> differences) {
        if (differences.isEmpty()) {
            return null;
        }
        Table table = new Table("lllrr").heading("field", List.of("predicted", "actual", "apart", "tolerance"));
        for (Incident.Difference field : differences) {
            table.row(
                    Cell.plain(field.field()),
                    Cell.plain(field.predicted()),
                    Cell.plain(field.actual()),
                    Cell.plain(field.apart()),
                    Cell.plain(field.tolerance()));
        }
        return HtmlRenderer.block(table).get(0);
    }

    private static long millis(long nanos) {
        return Math.round((double) nanos / Nanos.MILLI);
    }

    /** Numbers, each kept as its difference from the one before. */
    private static final class Steps {
        private final StringBuilder text = new StringBuilder();
        private long last;

        void add(long value) {
            text.append(value - last).append(',');
            last = value;
        }

        PageData.Serialized all() {
            String array = "[" + text.substring(0, Math.max(0, text.length() - 1)) + "]";
            return new PageData.Serialized(array, array.length());
        }
    }

    /** Places over time, in centimetres. */
    private static final class PackedTrack {
        private final Steps times = new Steps();
        private final Steps east = new Steps();
        private final Steps north = new Steps();

        void add(long at, Stretch.@Nullable Place place) {
            if (place != null) {
                times.add(at);
                east.add(Math.round(place.x() * 100.0));
                north.add(Math.round(place.z() * 100.0));
            }
        }

        PageData json() {
            return new PageData().with("at", times.all()).with("x", east.all()).with("z", north.all());
        }
    }
}

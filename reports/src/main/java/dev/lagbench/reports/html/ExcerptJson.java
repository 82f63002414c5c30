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
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Packs an excerpt for a page. Long series are written as differences, which are short. */
final class ExcerptJson {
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
            PageData json = incident(incident);
            excerpt.markOf(incident).ifPresent(mark -> addPlaces(json, mark));
            incidents.add(json);
        }
        return withPlaces(excerpt, story.groups().size())
                .with("label", label(story, excerpt))
                .with("start", millis(excerpt.start()))
                .with("end", millis(excerpt.end()))
                .with("focus", millis(excerpt.focus()))
                .with("up", packets(excerpt, true))
                .with("down", packets(excerpt, false))
                .with("hitches", hitches)
                .with("untold", untold(excerpt))
                .with("lines", lines(excerpt))
                .with("incidents", incidents);
    }

    private static PageData untold(Excerpt excerpt) {
        Map<Incident.Kind, Steps> times = new EnumMap<>(Incident.Kind.class);
        for (Stretch.Mark mark : excerpt.untold()) {
            times.computeIfAbsent(mark.kind(), kind -> new Steps()).add(millis(mark.at()));
        }
        PageData json = new PageData();
        times.forEach((kind, steps) -> json.with(kind.key(), steps.all()));
        return json;
    }

    private static List<PageData> lines(Excerpt excerpt) {
        return excerpt.stretch().lines().stream()
                .filter(line -> excerpt.holds(line.at()))
                .map(line -> new PageData().with("at", millis(line.at())).with("text", line.who() + ": " + line.text()))
                .toList();
    }

    private static void addPlaces(PageData json, Stretch.Mark mark) {
        Stretch.Jump jump = mark.jump();
        if (jump != null) {
            json.with("jump", Arrays.asList(spot(jump.from()), spot(jump.to())));
        }
        Stretch.Shot shot = mark.shot();
        if (shot != null) {
            json.with(
                    "shot",
                    new PageData()
                            .with("shooter", spot(shot.shooter()))
                            .with("seen", spot(shot.seen()))
                            .with("judged", spot(shot.judged()))
                            .with("own", spot(shot.own())));
        }
    }

    private static @Nullable List<Long> spot(Stretch.@Nullable Place place) {
        return place == null ? null : List.of(millimetres(place.x()), millimetres(place.z()));
    }

    private static long millimetres(float metres) {
        return Math.round(metres * 1000.0);
    }

    static String label(Story story, Excerpt excerpt) {
        int player = excerpt.stretch().player();
        boolean oneGroup =
                story.groups().get(0).equals(story.groups().get(story.groups().size() - 1));
        return "player " + player + (oneGroup ? "" : " (" + story.groups().get(player - 1) + ")") + ", "
                + seconds(excerpt.start()) + " to " + seconds(excerpt.end()) + ": "
                + Figures.counted(excerpt.incidents().size() + excerpt.untold().size(), "event");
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

    private static PageData withPlaces(Excerpt excerpt, int players) {
        PackedTrack drawn = new PackedTrack();
        PackedTrack predicted = new PackedTrack();
        PackedTrack server = new PackedTrack();
        PackedTrack sameTick = new PackedTrack();
        Map<Integer, Other> others = new TreeMap<>();
        Steps times = new Steps();
        int index = -1;
        Steps leadAt = new Steps();
        Steps lead = new Steps();
        for (Stretch.Sample sample : excerpt.stretch().samples()) {
            if (!excerpt.holds(sample.at())) {
                continue;
            }
            long at = millis(sample.at());
            times.add(at);
            index++;
            drawn.add(index, sample.drawn());
            predicted.add(index, sample.predicted().equals(sample.drawn()) ? null : sample.predicted());
            server.add(index, sample.server());
            sameTick.add(index, sample.sameTick());
            for (Stretch.Neighbour neighbour : sample.others()) {
                Other other = others.computeIfAbsent(
                        neighbour.player(), player -> new Other(new PackedTrack(), new PackedTrack()));
                other.drawn().add(index, neighbour.drawn());
                other.actual().add(index, neighbour.actual());
            }
            if (!Float.isNaN(sample.lead())) {
                leadAt.add(at);
                lead.add(Math.round(sample.lead() * 100.0));
            }
        }
        return new PageData()
                .with("lead", new PageData().with("at", leadAt.all()).with("ticks", lead.all()))
                .with("samples", times.all())
                .with("drawn", drawn.json())
                .with("predicted", predicted.json())
                .with("server", server.json())
                .with("sameTick", sameTick.json())
                .with(
                        "others",
                        others.entrySet().stream()
                                .map(other -> new PageData()
                                        .with(
                                                "name",
                                                other.getKey() <= players
                                                        ? "player " + other.getKey()
                                                        : "entity " + (other.getKey() - players))
                                        .with("drawn", other.getValue().drawn().json())
                                        .with(
                                                "actual",
                                                other.getValue().actual().json()))
                                .toList());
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

    private record Other(PackedTrack drawn, PackedTrack actual) {}

    /** Places as moves in millimetres, which hardly differ from one sample to the next. */
    private static final class PackedTrack {
        private final Steps missed = new Steps();
        private final Steps east = new Steps();
        private final Steps north = new Steps();
        private Stretch.Place last = new Stretch.Place(0, 0, 0);
        private int added;

        void add(int sample, Stretch.@Nullable Place place) {
            if (place != null) {
                missed.add(sample - added++);
                east.add(millimetres(place.x()) - millimetres(last.x()));
                north.add(millimetres(place.z()) - millimetres(last.z()));
                last = place;
            }
        }

        PageData json() {
            return new PageData()
                    .with("missed", missed.all())
                    .with("x", east.all())
                    .with("z", north.all());
        }
    }
}

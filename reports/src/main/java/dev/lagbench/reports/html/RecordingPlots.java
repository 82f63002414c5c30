package dev.lagbench.reports.html;

import dev.lagbench.explain.story.Incident;
import dev.lagbench.explain.story.Story;
import dev.lagbench.reports.document.Cell;
import dev.lagbench.reports.document.ContentBlock;
import dev.lagbench.reports.document.ContentBlock.Illustrated;
import dev.lagbench.reports.document.ContentBlock.Paragraph;
import dev.lagbench.reports.document.Figures;
import dev.lagbench.reports.document.Section;
import dev.lagbench.settings.Nanos;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Chooses what a page shows of recorded runs, within a size, and says what it left out. */
public final class RecordingPlots {
    /** In bytes. With the rest of a page, it stays under 2 MB. */
    static final int ROOM = 1_400_000;

    private static final long CLIP = 20 * Nanos.SECOND;
    private static final long SHORTEST = Nanos.SECOND;
    private static final int MOST_WALLS = 500;

    /** An excerpt that fits, as it is written. */
    private record Packed(Excerpt excerpt, PageData.Serialized json) {}

    private RecordingPlots() {}

    public static Section run(Story story, String title) {
        List<PageData.Serialized> stretches = new ArrayList<>();
        long events = 0;
        long played = 0;
        int room = ROOM;
        for (Excerpt whole : Excerpt.allOf(story)) {
            Packed packed = pack(story, whole, room).orElse(null);
            if (packed == null) {
                break;
            }
            stretches.add(packed.json());
            room -= packed.json().bytes();
            events += packed.excerpt().incidents().size();
            played += Math.max(
                    0,
                    Math.min(story.durationNanos(), packed.excerpt().end())
                            - Math.max(0, packed.excerpt().start()));
        }
        List<ContentBlock> blocks = new ArrayList<>();
        if (!story.complete()
                || events < story.incidentsSeen()
                || played < story.durationNanos() * story.groups().size()) {
            blocks.add(new Paragraph(Cell.Tone.DOUBTFUL.of(whatIsLeftOut(story, events))));
        }
        if (!stretches.isEmpty()) {
            blocks.add(withGround(PageData.block("run"), story).with("stretches", stretches));
        }
        return Section.of(
                title,
                "Run " + story.run()
                        + (story.transcript() == null
                                ? ", played again with both ends and the link on one clock."
                                : ", with the watched lines among the packets. All that the programs printed is in output.log."),
                new Illustrated(List.of(), blocks));
    }

    private static String whatIsLeftOut(Story story, long events) {
        String of = story.complete()
                ? "its most eventful stretches"
                : "stretches from the first " + ExcerptJson.seconds(story.recordedUntil()) + " of "
                        + ExcerptJson.seconds(story.durationNanos());
        return "This is part of the run: " + of + ", explaining " + Figures.count(events) + " of the "
                + Figures.counted(story.incidentsSeen(), "event") + (story.complete() ? "" : " in that time")
                + ". bench explain with --run " + story.run() + " tells every event.";
    }

    /** Halves the excerpt around its gravest incident until it fits. */
    private static Optional<Packed> pack(Story story, Excerpt whole, int room) {
        Excerpt excerpt = whole;
        while (true) {
            PageData.Serialized json = ExcerptJson.of(story, excerpt).written();
            long half = (excerpt.end() - excerpt.start()) / 2;
            if (json.bytes() <= room) {
                return Optional.of(new Packed(excerpt, json));
            }
            if (half < SHORTEST) {
                return Optional.empty();
            }
            excerpt = excerpt.around(excerpt.focus(), half);
        }
    }

    /** A clip of each story, by its label. They show one player and time, as far as each story has kept it. */
    public static Section playbacks(Map<String, Story> stories, String leftOut) {
        if (stories.values().stream().anyMatch(story -> story.transcript() != null)) {
            // The bench does not know where a program's players are.
            return Section.of("Playbacks", "", List.of());
        }
        List<List<Excerpt>> kept = stories.values().stream().map(Excerpt::allOf).toList();
        Optional<Incident> shared = stories.values().stream()
                .flatMap(story -> story.incidents().stream())
                .min(Comparator.comparingLong((Incident incident) -> -kept.stream()
                                .filter(own -> holding(own, incident).isPresent())
                                .count())
                        .thenComparing(Excerpt.GRAVEST_FIRST));
        List<PageData> clips = new ArrayList<>();
        stories.forEach((label, story) -> clip(Excerpt.allOf(story), shared)
                .flatMap(excerpt -> pack(story, excerpt, ROOM / 2 / stories.size()))
                .ifPresent(packed -> clips.add(withGround(new PageData(), story)
                        .with("label", label)
                        .with("run", story.run())
                        .with("stretch", packed.json()))));
        return Section.of(
                "Playbacks",
                "Part of one run from above, around the event that moved a player furthest." + leftOut,
                clips.isEmpty()
                        ? List.of()
                        : List.of(PageData.block("playbacks").with("clips", clips)));
    }

    private static Optional<Excerpt> clip(List<Excerpt> own, Optional<Incident> shared) {
        return shared.flatMap(incident -> holding(own, incident).map(excerpt -> excerpt.around(incident.at(), CLIP)))
                .or(() -> own.stream().findFirst().map(excerpt -> excerpt.around(excerpt.focus(), CLIP)));
    }

    private static Optional<Excerpt> holding(List<Excerpt> excerpts, Incident incident) {
        return excerpts.stream()
                .filter(excerpt -> excerpt.stretch().player() == incident.player() && excerpt.holds(incident.at()))
                .findFirst();
    }

    private static PageData withGround(PageData json, Story story) {
        List<List<Double>> walls = story.walls().stream()
                .limit(MOST_WALLS)
                .map(wall -> List.of(wall.fromX(), wall.fromZ(), wall.toX(), wall.toZ()))
                .toList();
        return json.with("serverless", story.serverless()).with("walls", walls);
    }
}

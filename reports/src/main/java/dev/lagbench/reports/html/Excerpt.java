package dev.lagbench.reports.html;

import dev.lagbench.explain.story.Incident;
import dev.lagbench.explain.story.Story;
import dev.lagbench.explain.story.Stretch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The part of a stretch that a page shows, with the incidents in it. Times are in nanoseconds. */
record Excerpt(Stretch stretch, long start, long end, List<Incident> incidents) {
    /** What moved the player furthest comes first, and then what has the most to tell. */
    static final Comparator<Incident> GRAVEST_FIRST = (one, other) -> one.metres() != other.metres()
            ? Double.compare(other.metres(), one.metres())
            : Integer.compare(other.facts().size(), one.facts().size());

    /** Each whole stretch, from the one with the most incidents. */
    static List<Excerpt> allOf(Story story) {
        List<Excerpt> all = new ArrayList<>();
        for (Stretch stretch : story.stretches()) {
            if (stretch.end() > stretch.start()) {
                all.add(new Excerpt(stretch, stretch.start(), stretch.end(), story.incidents())
                        .within(stretch.start(), stretch.end()));
            }
        }
        all.sort(Comparator.comparingInt(
                excerpt -> -excerpt.incidents.size() - excerpt.untold().size()));
        return all;
    }

    Excerpt within(long from, long to) {
        List<Incident> inside = new ArrayList<>();
        for (Incident incident : incidents) {
            if (incident.player() == stretch.player() && incident.at() >= from && incident.at() <= to) {
                inside.add(incident);
            }
        }
        return new Excerpt(stretch, from, to, inside);
    }

    /** At most so long, and as near to centred on the moment as it can be. */
    Excerpt around(long moment, long length) {
        long from = Math.max(start, Math.min(moment - length / 2, end - length));
        return within(from, Math.min(end, from + length));
    }

    /** The events whose incidents there was no room for. */
    List<Stretch.Mark> untold() {
        Map<Stretch.Mark, Integer> told = new HashMap<>();
        incidents.forEach(incident -> told.merge(bare(incident.kind(), incident.at()), 1, Integer::sum));
        List<Stretch.Mark> untold = new ArrayList<>();
        for (Stretch.Mark mark : stretch.marks()) {
            if (holds(mark.at()) && told.merge(bare(mark.kind(), mark.at()), -1, Integer::sum) < 0) {
                untold.add(mark);
            }
        }
        return untold;
    }

    private static Stretch.Mark bare(Incident.Kind kind, long at) {
        return new Stretch.Mark(kind, at, null, null);
    }

    /** Empty where events of one kind share the moment and differ, since it could then be another's. */
    Optional<Stretch.Mark> markOf(Incident incident) {
        List<Stretch.Mark> marks = stretch.marks().stream()
                .filter(mark -> mark.at() == incident.at() && mark.kind() == incident.kind())
                .distinct()
                .toList();
        return marks.size() == 1 ? Optional.of(marks.get(0)) : Optional.empty();
    }

    boolean holds(long moment) {
        return moment >= start && moment <= end;
    }

    Optional<Incident> gravest() {
        return incidents.stream().min(GRAVEST_FIRST);
    }

    long focus() {
        return gravest().map(Incident::at).orElse(start);
    }
}

package dev.lagbench.programs.monitor;

import dev.lagbench.explain.story.Incident;
import dev.lagbench.explain.story.Stretch;
import dev.lagbench.explain.story.Transcript;
import dev.lagbench.settings.Nanos;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** One player's messages over the link, in pieces of a few seconds. It keeps the most eventful pieces. */
final class PacketLog {
    private static final long PIECE = 5 * Nanos.SECOND;
    private static final int MOST_TRIPS_IN_A_PIECE = 3000;
    private static final int MOST_LINES_IN_A_PIECE = 200;
    private static final int MOST_HITCHES = 2000;
    private static final int LATEST_KEPT = 64;
    private static final int SHOWN_WITH_A_LINE = 6;

    private static final class Piece {
        final List<Stretch.Trip> trips = new ArrayList<>();
        final List<Stretch.Mark> marks = new ArrayList<>();
        final List<Transcript.Line> lines = new ArrayList<>();
        int incidents;
    }

    private final int player;
    private final long playEnd;
    private final int mostPieces;
    private final TreeMap<Long, Piece> pieces = new TreeMap<>();
    private final Set<Stretch.Hitch> hitches = new LinkedHashSet<>();
    private final ArrayDeque<Incident.Exchange> latest = new ArrayDeque<>();

    /** Players are numbered from 1 here. */
    PacketLog(int player, long playEnd, int mostPieces) {
        this.player = player;
        this.playEnd = playEnd;
        this.mostPieces = mostPieces;
        pieceAt(0);
    }

    /** {@code arrivedAt} is null for a message that was lost. */
    void add(boolean up, int bytes, long sentAt, @Nullable Long arrivedAt, String fate) {
        if (latest.size() == LATEST_KEPT) {
            latest.remove();
        }
        latest.add(new Incident.Exchange(up, bytes + " bytes", sentAt, arrivedAt, fate));
        keep(new Stretch.Trip(up, sentAt, arrivedAt == null ? Stretch.LOST : arrivedAt - sentAt));
    }

    void lostSegment(boolean up, long sentAt) {
        keep(new Stretch.Trip(up, sentAt, Stretch.LOST));
    }

    private void keep(Stretch.Trip trip) {
        if (trip.sentAt() >= 0 && trip.sentAt() < playEnd) {
            addWithin(pieceAt(trip.sentAt()).trips, trip, MOST_TRIPS_IN_A_PIECE);
        }
    }

    /** A watched line that was printed during play. */
    void printed(Transcript.Line line) {
        addWithin(pieceAt(line.at()).lines, line, MOST_LINES_IN_A_PIECE);
    }

    /** An event during play, whether or not there is room for its incident. */
    void mark(Incident.Kind kind, long at) {
        addWithin(pieceAt(at).marks, new Stretch.Mark(kind, at, null, null), MOST_TRIPS_IN_A_PIECE);
    }

    private static <T> void addWithin(List<T> kept, T item, int most) {
        if (kept.size() < most) {
            kept.add(item);
        }
    }

    void hitch(String kind, long start, long end) {
        if (hitches.size() < MOST_HITCHES) {
            hitches.add(new Stretch.Hitch(kind, start, end));
        }
    }

    /** Notes an incident, and gives the last few messages before it, with those that met trouble first in line. */
    List<Incident.Exchange> around(long at) {
        pieceAt(Math.min(at, playEnd - 1)).incidents++;
        return latest.stream()
                .sorted(Comparator.comparing(
                                (Incident.Exchange each) -> each.fate().isEmpty())
                        .thenComparingLong(each -> -each.sentAt()))
                .limit(SHOWN_WITH_A_LINE)
                .sorted(Comparator.comparingLong(Incident.Exchange::sentAt))
                .toList();
    }

    private Piece pieceAt(long time) {
        long number = time / PIECE;
        if (!pieces.isEmpty() && number < pieces.lastKey()) {
            // A piece that was dropped stays dropped, since it would have a hole in it.
            return pieces.getOrDefault(number, new Piece());
        }
        if (!pieces.containsKey(number) && pieces.size() >= mostPieces) {
            pieces.remove(Collections.min(
                            pieces.descendingMap().entrySet(),
                            Comparator.comparingInt(piece -> piece.getValue().incidents))
                    .getKey());
        }
        return pieces.computeIfAbsent(number, key -> new Piece());
    }

    List<Stretch> stretches() {
        List<Stretch> stretches = new ArrayList<>();
        for (long first : pieces.keySet()) {
            if (!pieces.containsKey(first - 1)) {
                long after = first;
                while (pieces.containsKey(after)) {
                    after++;
                }
                stretches.add(stretch(first, after));
            }
        }
        return stretches;
    }

    private Stretch stretch(long first, long after) {
        long start = first * PIECE;
        long end = Math.min(playEnd, after * PIECE);
        Collection<Piece> joined = pieces.subMap(first, after).values();
        return new Stretch(
                player,
                start,
                end,
                inOrder(joined, piece -> piece.trips, Stretch.Trip::sentAt),
                hitches.stream()
                        .filter(hitch -> hitch.end() > start && hitch.start() < end)
                        .sorted(Comparator.comparingLong(Stretch.Hitch::start))
                        .toList(),
                List.of(),
                inOrder(joined, piece -> piece.marks, Stretch.Mark::at),
                inOrder(joined, piece -> piece.lines, Transcript.Line::at));
    }

    private static <T> List<T> inOrder(
            Collection<Piece> joined, Function<Piece, List<T>> part, ToLongFunction<T> time) {
        return joined.stream()
                .flatMap(piece -> part.apply(piece).stream())
                .sorted(Comparator.comparingLong(time))
                .toList();
    }
}

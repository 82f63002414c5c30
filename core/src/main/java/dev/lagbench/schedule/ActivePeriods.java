package dev.lagbench.schedule;

import dev.lagbench.settings.Nanos;
import java.util.Arrays;
import java.util.List;

/**
 * The union of some occurrences. A period holds its start but not its end, and periods that touch are one.
 *
 * <p>Periods are made as they are asked about and kept until {@link #forget}, so questions may come in any order, and
 * memory is bounded by how far they look ahead.
 */
public final class ActivePeriods {
    private final List<Occurrences> sources;
    private final long endBy;

    /** Starts at even places and ends at odd ones, rising. Those from {@code first} to {@code size} are in use. */
    private long[] edges = new long[8];

    private int first;
    private int size;
    private long forgotten = Long.MIN_VALUE;
    private boolean exhausted;

    /** Takes the occurrences over. No period lasts past {@code endBy}. */
    public ActivePeriods(List<Occurrences> sources, long endBy) {
        this.sources = List.copyOf(sources);
        this.endBy = Math.min(endBy, Nanos.NEVER);
    }

    /** The end of the period that holds this time, or else the time itself. */
    public long endOf(long time) {
        int edge = edgeAfter(time);
        return edge % 2 == 1 ? edges[edge] : time;
    }

    /** The start of the period that holds this time, or else the time itself. */
    public long startOf(long time) {
        int edge = edgeAfter(time);
        return edge % 2 == 1 ? edges[edge - 1] : time;
    }

    /** The first start or end of a period after this time, or {@link Nanos#NEVER}. */
    public long nextChange(long time) {
        int edge = edgeAfter(time);
        return edge < size ? edges[edge] : Nanos.NEVER;
    }

    /** Promises that no question will be about an earlier time than this. */
    public void forget(long before) {
        forgotten = Math.max(forgotten, before);
        while (first < size && edges[first + 1] <= forgotten) {
            first += 2;
        }
    }

    private int edgeAfter(long time) {
        while (!exhausted && (first == size || edges[size - 1] <= time)) {
            makeSpell();
        }
        int found = Arrays.binarySearch(edges, first, size, time);
        return found < 0 ? -found - 1 : found + 1;
    }

    private void makeSpell() {
        long start = Nanos.NEVER;
        for (Occurrences source : sources) {
            start = Math.min(start, source.nextStart());
        }
        long end = endOfSpellFrom(start);
        exhausted = end >= endBy;
        end = Math.min(end, endBy);
        if (end > start && end > forgotten) {
            append(start, end);
        }
    }

    private long endOfSpellFrom(long start) {
        long end = start;
        long known;
        do {
            known = end;
            for (Occurrences source : sources) {
                while (end < endBy && source.nextStart() <= end) {
                    end = Math.max(end, source.nextStart() + source.length());
                    source.advance();
                }
            }
        } while (end > known);
        return end;
    }

    private void append(long start, long end) {
        if (size == edges.length) {
            size -= first;
            edges = Arrays.copyOfRange(edges, first, first + 2 * size + 8);
            first = 0;
        }
        edges[size++] = start;
        edges[size++] = end;
    }
}

package dev.lagbench.scenarios.recordings;

import dev.lagbench.link.trace.RecordedDelays;
import dev.lagbench.settings.BadValue;
import java.util.Arrays;

/** A growing column of samples, unboxed and bounded. */
final class LongColumn {
    static final int MOST = 10_000_000;

    private long[] values = new long[1024];
    private int size;

    void add(long value) {
        if (size == values.length) {
            requireRoom(size + 1L);
            values = Arrays.copyOf(values, Math.min(MOST, 2 * size));
        }
        values[size++] = value;
    }

    void padTo(long length, long value) {
        requireRoom(length);
        while (size < length) {
            add(value);
        }
    }

    static void requireRoom(long length) {
        if (length > MOST) {
            throw new BadValue("too many samples; the limit is " + MOST);
        }
    }

    long get(int index) {
        return values[index];
    }

    void set(int index, long value) {
        values[index] = value;
    }

    int size() {
        return size;
    }

    long[] toArray() {
        return Arrays.copyOf(values, size);
    }

    long median() {
        long[] sorted = toArray();
        Arrays.sort(sorted);
        return RecordedDelays.quantile(sorted, 0.5);
    }

    int count(int from, long value) {
        return (int)
                Arrays.stream(values, from, size).filter(each -> each == value).count();
    }

    void replace(int from, long value, long with) {
        for (int i = from; i < size; i++) {
            values[i] = values[i] == value ? with : values[i];
        }
    }

    /** Takes out a value, and the same rows of another column if that is as long. */
    void remove(int from, long value, LongColumn beside) {
        boolean paired = beside.size == size;
        int kept = from;
        for (int i = from; i < size; i++) {
            if (values[i] != value) {
                if (paired) {
                    beside.values[kept] = beside.values[i];
                }
                values[kept++] = values[i];
            }
        }
        beside.size = paired ? kept : beside.size;
        size = kept;
    }
}

package dev.lagbench.observe;

import dev.lagbench.game.Controls;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The inputs that a client has made, by number, in a ring that is as long as those awaiting their turn need. */
final class MadeInputs {
    /** The time of an input that is not held. It is before play. */
    private static final long UNKNOWN = Long.MIN_VALUE;

    private static final int LARGEST = 1 << 20;

    private long[] numbers = {};
    private long[] times = {};
    private @Nullable Controls[] controls = {};

    MadeInputs() {
        resize(8, 0);
    }

    /** Inputs up to {@code passed} have had their turn, and may give way. */
    void put(long number, long time, Controls made, long passed) {
        if (numbers[slot(number)] > passed) {
            makeRoom(number, passed);
        }
        store(number, time, made);
    }

    private void store(long number, long time, @Nullable Controls made) {
        int slot = slot(number);
        numbers[slot] = number;
        times[slot] = time;
        controls[slot] = made;
    }

    /** When it was made, or a time before play if it is not held. */
    long timeOf(long number) {
        return numbers[slot(number)] == number ? times[slot(number)] : UNKNOWN;
    }

    @Nullable
    Controls controlsOf(long number) {
        return numbers[slot(number)] == number ? controls[slot(number)] : null;
    }

    private int slot(long number) {
        return (int) number & (numbers.length - 1);
    }

    private void makeRoom(long number, long passed) {
        while (numbers[slot(number)] > passed && numbers[slot(number)] != number && numbers.length < LARGEST) {
            resize(numbers.length * 2, passed);
        }
    }

    private void resize(int length, long passed) {
        long[] oldNumbers = numbers;
        long[] oldTimes = times;
        @Nullable Controls[] oldControls = controls;
        numbers = new long[length];
        times = new long[length];
        controls = new Controls[length];
        Arrays.fill(numbers, Long.MIN_VALUE);
        for (int i = 0; i < oldNumbers.length; i++) {
            if (oldNumbers[i] > passed) {
                store(oldNumbers[i], oldTimes[i], oldControls[i]);
            }
        }
    }
}

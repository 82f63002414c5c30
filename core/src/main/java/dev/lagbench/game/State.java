package dev.lagbench.game;

import java.util.Arrays;

/** The values of one player's declared fields. */
public final class State {
    // Not final, since that would cost each copy a memory barrier.
    double[] values;

    State(double[] values) {
        this.values = values;
    }

    public double get(Field field) {
        return values[field.slot()];
    }

    public void set(Field field, double value) {
        values[field.slot()] = value;
    }

    public void add(Field field, double amount) {
        values[field.slot()] += amount;
    }

    public boolean is(Field flag) {
        return get(flag) != 0;
    }

    public void set(Field flag, boolean value) {
        set(flag, value ? 1 : 0);
    }

    /** Takes one tick off a timer, and says whether that ended it. */
    public boolean countDown(Field timer) {
        double left = get(timer);
        if (left <= 0) {
            return false;
        }
        set(timer, Math.max(0, left - 1));
        return left <= 1;
    }

    public double x(Field vector) {
        return values[vector.slot()];
    }

    public double y(Field vector) {
        return values[vector.slot() + 1];
    }

    public double z(Field vector) {
        return values[vector.slot() + 2];
    }

    public void set(Field vector, double x, double y, double z) {
        int slot = vector.slot();
        values[slot] = x;
        values[slot + 1] = y;
        values[slot + 2] = z;
    }

    public void add(Field vector, double x, double y, double z) {
        set(vector, x(vector) + x, y(vector) + y, z(vector) + z);
    }

    public double x() {
        return values[0];
    }

    public double y() {
        return values[1];
    }

    public double z() {
        return values[2];
    }

    public void move(double x, double y, double z) {
        values[0] += x;
        values[1] += y;
        values[2] += z;
    }

    public State copy() {
        State copy = new State(new double[values.length]);
        copy.copyFrom(this);
        return copy;
    }

    public void copyFrom(State other) {
        copy(other.values, 0, values, 0, values.length);
    }

    static void copy(double[] from, int fromStart, double[] to, int toStart, int length) {
        if (length > 3) {
            System.arraycopy(from, fromStart, to, toStart, length);
        } else {
            // For a position alone, the call would cost more than the copying.
            to[toStart] = from[fromStart];
            to[toStart + 1] = from[fromStart + 1];
            to[toStart + 2] = from[fromStart + 2];
        }
    }

    public void copyFrom(State other, Field field) {
        System.arraycopy(other.values, field.slot(), values, field.slot(), field.kind().slots);
    }

    /** Whether every field is exactly equal. */
    public boolean sameAs(State other) {
        for (int i = 0; i < values.length; i++) {
            if (values[i] != other.values[i]) {
                return false;
            }
        }
        return true;
    }

    /** Takes back what one field gained or lost between two earlier states, and keeps what has happened since. */
    public void refund(Field field, State before, State after) {
        for (int i = field.slot(); i < field.slot() + field.kind().slots; i++) {
            if (field.kind() != Field.Kind.EXACT) {
                double refunded = values[i] - (after.values[i] - before.values[i]);
                values[i] = Math.max(field.min(), Math.min(field.max(), refunded));
            } else if (values[i] == after.values[i]) {
                values[i] = before.values[i];
            }
        }
    }

    public void roundToFloats() {
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) values[i];
        }
    }

    public long checksum() {
        return Arrays.hashCode(values);
    }
}

package dev.lagbench.game;

import dev.lagbench.settings.Amount;

/**
 * One part of a player's state.
 *
 * @param motion true for the player's own motion, false for what is the server's to keep
 * @param tolerance how far the two ends may differ, unless the scenario says otherwise
 * @param streamed whether a client's steps read it from the newest snapshot
 * @param slot where the field starts in a {@link State}; set when it is declared
 */
public record Field(
        String name,
        Kind kind,
        boolean motion,
        double tolerance,
        double min,
        double max,
        double initial,
        boolean streamed,
        int slot) {
    /** Every game has it, first. Height is y. */
    public static final Field POSITION = of("position", Kind.POSITION, 0.05).at(0, true);

    /** What a field holds, which decides how it is compared and how large it is in a packet. */
    public enum Kind {
        NUMBER(1, 4),
        VECTOR(3, 12),
        POSITION(3, 12),
        ANGLE(1, 4),
        /** A flag, one of a few choices, or a reference to a player: compared exactly. */
        EXACT(1, 1);

        final int slots;
        final int bytes;

        Kind(int slots, int bytes) {
            this.slots = slots;
            this.bytes = bytes;
        }
    }

    private static Field of(String name, Kind kind, double tolerance) {
        return new Field(
                name, kind, false, tolerance, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, 0, false, -1);
    }

    public static Field number(String name) {
        return of(name, Kind.NUMBER, 0.0001);
    }

    public static Field vector(String name) {
        return of(name, Kind.VECTOR, 0.0001);
    }

    public static Field angle(String name) {
        return of(name, Kind.ANGLE, 0.0002);
    }

    /** A flag, one of a few choices, or a reference to a player. */
    public static Field exact(String name) {
        return of(name, Kind.EXACT, 0);
    }

    public Field within(double other) {
        return new Field(name, kind, motion, other, min, max, initial, streamed, slot);
    }

    /** A field that clients are told of and do not predict, such as health. It never causes a correction. */
    public Field unpredicted() {
        return within(Amount.UNLIMITED);
    }

    /**
     * An unpredicted field that only the world step writes, such as a slow that the server counts down. On a client, every
     * step reads it as the newest snapshot has it, even a step that runs again.
     */
    public Field streaming() {
        return new Field(name, kind, motion, Amount.UNLIMITED, min, max, initial, true, slot);
    }

    /** The range that giving back a rolled-back command's cost must not leave. */
    public Field between(double low, double high) {
        return new Field(name, kind, motion, tolerance, low, high, initial, streamed, slot);
    }

    public Field startingAt(double value) {
        return new Field(name, kind, motion, tolerance, min, max, value, streamed, slot);
    }

    Field at(int place, boolean isMotion) {
        return new Field(name, kind, isMotion, tolerance, min, max, initial, streamed, place);
    }

    Field named(String other) {
        return new Field(other, kind, motion, tolerance, min, max, initial, streamed, slot);
    }

    /** How far apart two states are in this field. */
    public double distance(State a, State b) {
        double first = a.values[slot] - b.values[slot];
        if (kind.slots == 3) {
            double second = a.values[slot + 1] - b.values[slot + 1];
            double third = a.values[slot + 2] - b.values[slot + 2];
            return Math.sqrt(first * first + second * second + third * third);
        }
        return Math.abs(kind == Kind.ANGLE ? Angles.wrap(first) : first);
    }
}

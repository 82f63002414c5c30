package dev.lagbench.game;

import dev.lagbench.settings.Amount;

/**
 * One part of a player's state.
 *
 * @param motion true for the player's own motion, false for what is the server's to keep
 * @param tolerance how far the two ends may differ, unless the scenario says otherwise
 * @param slot where the field starts in a {@link State}; set when it is declared
 */
public record Field(
        String name, Kind kind, boolean motion, double tolerance, double min, double max, double initial, int slot) {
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
        return new Field(name, kind, false, tolerance, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, 0, -1);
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
        return new Field(name, kind, motion, other, min, max, initial, slot);
    }

    /** A field that clients are told of and do not predict, such as health. It never causes a correction. */
    public Field unpredicted() {
        return within(Amount.UNLIMITED);
    }

    /** The range that giving back a rolled-back command's cost must not leave. */
    public Field between(double low, double high) {
        return new Field(name, kind, motion, tolerance, low, high, initial, slot);
    }

    public Field startingAt(double value) {
        return new Field(name, kind, motion, tolerance, min, max, value, slot);
    }

    Field at(int place, boolean isMotion) {
        return new Field(name, kind, isMotion, tolerance, min, max, initial, place);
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

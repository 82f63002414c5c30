package dev.lagbench.game;

import dev.lagbench.settings.BadValue;
import java.util.Arrays;
import java.util.List;

/**
 * One typed value that each press of a command carries. A script gives it under {@code with}.
 *
 * @param min with {@code max}, the range of an integer, or how many entities it names
 * @param options what a choice may be
 * @param filled whether {@link Rule#fill} gives it a value where the script does not
 */
public record CommandField(String name, Kind kind, int min, int max, List<String> options, boolean filled) {
    private static final int MOST_ENTITIES = 64;

    /** What a field holds. A player is an entity too. */
    public enum Kind {
        INTEGER,
        CHOICE,
        VECTOR,
        ENTITY,
        ENTITIES,
        /** The entity that the command acts on in place of the player, who has to control it. */
        THROUGH
    }

    public static CommandField integer(String name, int min, int max) {
        if (min > max) {
            throw new BadValue("the field '" + name + "' has a minimum above its maximum");
        }
        return new CommandField(name, Kind.INTEGER, min, max, List.of(), false);
    }

    public static CommandField oneOf(String name, List<String> options) {
        if (options.isEmpty()) {
            throw new BadValue("the field '" + name + "' needs something to choose from");
        }
        return new CommandField(name, Kind.CHOICE, 0, options.size() - 1, List.copyOf(options), false);
    }

    public static CommandField vector(String name) {
        return new CommandField(name, Kind.VECTOR, 0, 0, List.of(), false);
    }

    public static CommandField entity(String name) {
        return new CommandField(name, Kind.ENTITY, 1, 1, List.of(), false);
    }

    /** It reads as {@link Step#NOBODY} where it names none. */
    public static CommandField optionalEntity(String name) {
        return new CommandField(name, Kind.ENTITY, 0, 1, List.of(), false);
    }

    /** A list that may be empty, and may name one entity twice. */
    public static CommandField entities(String name, int most) {
        if (most < 1 || most > MOST_ENTITIES) {
            throw new BadValue("the field '" + name + "' may list from 1 to " + MOST_ENTITIES + " entities");
        }
        return new CommandField(name, Kind.ENTITIES, 0, most, List.of(), false);
    }

    /** The rule is handed that entity's state. Where a script names none, it is the first that the player controls. */
    public static CommandField through(String name) {
        return new CommandField(name, Kind.THROUGH, 0, 1, List.of(), false);
    }

    /** A script may leave it out, since {@link Rule#fill} then gives it a value. */
    public CommandField filledByRule() {
        return new CommandField(name, kind, min, max, options, true);
    }

    /** Whether a script has to give it. */
    public boolean required() {
        return !filled && !allows(new double[0], 0);
    }

    boolean namesEntities() {
        return kind == Kind.ENTITY || kind == Kind.ENTITIES || kind == Kind.THROUGH;
    }

    /** Whether these numbers are a value of this field, in a world of so many entities. */
    boolean allows(double[] value, int entities) {
        if (kind == Kind.VECTOR) {
            return value.length == 3 && Arrays.stream(value).allMatch(Double::isFinite);
        }
        if (!namesEntities()) {
            return value.length == 1 && wholeWithin(value[0], min, max);
        }
        return value.length >= min
                && value.length <= max
                && Arrays.stream(value).allMatch(entity -> wholeWithin(entity, 0, entities - 1));
    }

    private static boolean wholeWithin(double value, int least, int most) {
        return value >= least && value <= most && value == Math.rint(value);
    }

    /** A vector travels as three 64-bit numbers, and an entity as two bytes. */
    int bytes(double[] value) {
        return switch (kind) {
            case INTEGER, CHOICE -> (long) max - min < 1 << 8 ? 1 : (long) max - min < 1 << 16 ? 2 : 4;
            case VECTOR -> 3 * Double.BYTES;
            case ENTITY -> 2;
            case ENTITIES -> 1 + 2 * value.length;
            case THROUGH -> 3;
        };
    }
}

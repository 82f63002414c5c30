package dev.lagbench.game;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The values of a command's fields in one press. Immutable. */
public final class Arguments {
    static final Arguments NONE = new Arguments(List.of());

    private static final double[] MISSING = {};

    private final List<CommandField> fields;
    private final double[][] values;

    Arguments(List<CommandField> fields) {
        this(fields, Collections.nCopies(fields.size(), MISSING).toArray(new double[0][]));
    }

    private Arguments(List<CommandField> fields, double[][] values) {
        this.fields = fields;
        this.values = values;
    }

    public List<CommandField> fields() {
        return fields;
    }

    public boolean has(CommandField field) {
        return of(field).length > 0;
    }

    public int integer(CommandField field) {
        return (int) of(field)[0];
    }

    public String choice(CommandField field) {
        return field.options().get(integer(field));
    }

    public double x(CommandField vector) {
        return of(vector)[0];
    }

    public double y(CommandField vector) {
        return of(vector)[1];
    }

    public double z(CommandField vector) {
        return of(vector)[2];
    }

    /** Its number in {@link Step#players}, or {@link Step#NOBODY}. */
    public int entity(CommandField field) {
        return has(field) ? integer(field) : Step.NOBODY;
    }

    public int[] entities(CommandField field) {
        return Arrays.stream(of(field)).mapToInt(entity -> (int) entity).toArray();
    }

    /** Takes an integer, the three parts of a vector, or the numbers of entities. */
    public Arguments with(CommandField field, double... value) {
        boolean nobody = field.namesEntities() && value.length == 1 && value[0] == Step.NOBODY;
        double[][] changed = values.clone();
        changed[indexOf(field)] = nobody ? MISSING : value.clone();
        return new Arguments(fields, changed);
    }

    public Arguments with(CommandField field, String choice) {
        return with(field, field.options().indexOf(choice));
    }

    /** In a scenario's words, such as "slot 2, kart red". */
    public String describe(int players, List<String> entities) {
        return fields.stream()
                .filter(this::has)
                .map(field -> field.name() + " " + describe(field, players, entities))
                .collect(Collectors.joining(", "));
    }

    private String describe(CommandField field, int players, List<String> entities) {
        boolean allowed = field.allows(of(field), players + entities.size());
        if (allowed && field.kind() == CommandField.Kind.CHOICE) {
            return choice(field);
        }
        List<String> parts = new ArrayList<>();
        for (double part : of(field)) {
            if (allowed && field.namesEntities()) {
                parts.add(part < players ? "player " + (int) (part + 1) : entities.get((int) part - players));
            } else {
                parts.add(String.format(Locale.ROOT, "%.2f", part).replaceFirst("\\.?0+$", ""));
            }
        }
        return parts.size() == 1 ? parts.get(0) : "(" + String.join(", ", parts) + ")";
    }

    boolean needsFilling() {
        for (int i = 0; i < values.length; i++) {
            if (values[i].length == 0 && fields.get(i).filled()) {
                return true;
            }
        }
        return false;
    }

    /** These values, with those of another set wherever one is missing that a rule may fill. */
    Arguments filledFrom(Arguments chosen) {
        double[][] merged = values.clone();
        for (int i = 0; i < merged.length; i++) {
            merged[i] = merged[i].length == 0 && fields.get(i).filled() ? chosen.of(fields.get(i)) : merged[i];
        }
        return new Arguments(fields, merged);
    }

    boolean wellFormed(int entities) {
        for (int i = 0; i < values.length; i++) {
            if (!fields.get(i).allows(values[i], entities)) {
                return false;
            }
        }
        return true;
    }

    /** Whether each entity that is named is there. */
    boolean allPresent(Crowd crowd) {
        for (CommandField field : fields) {
            if (field.namesEntities()
                    && field.kind() != CommandField.Kind.THROUGH
                    && Arrays.stream(entities(field)).anyMatch(entity -> crowd.get(entity) == null)) {
                return false;
            }
        }
        return true;
    }

    int bytes() {
        int bytes = 0;
        for (int i = 0; i < values.length; i++) {
            bytes += fields.get(i).bytes(values[i]);
        }
        return bytes;
    }

    private double[] of(CommandField field) {
        return values[indexOf(field)];
    }

    private int indexOf(CommandField field) {
        for (int i = 0; i < values.length; i++) {
            if (fields.get(i).name().equals(field.name())) {
                return i;
            }
        }
        throw new IllegalArgumentException("this command has no field '" + field.name() + "'");
    }
}

package dev.lagbench.game;

import dev.lagbench.settings.Amount;
import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Names;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Tree;
import dev.lagbench.settings.Type;
import dev.lagbench.settings.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** How far each field of two states may differ while they still count as the same. */
public final class Tolerance {
    private final Rules rules;
    private final Field[] fields;
    private final double[] limits;

    /** The game's own tolerances, with those given in a {@link #block} in their place. */
    public Tolerance(Rules rules, Values given) {
        this.rules = rules;
        fields = rules.fields().toArray(Field[]::new);
        limits = new double[fields.length];
        for (int i = 0; i < fields.length; i++) {
            limits[i] = given.find(setting(rules.declaredAs(fields[i]))).orElse(0.0);
        }
    }

    /** A key for each field of a game. */
    public static Block block(Rules rules) {
        Block block = Block.of()
                .and(rules.ownFields().stream().map(Tolerance::setting).toList());
        return block.writeKeys(Values.NONE).entrySet().stream()
                .findFirst()
                .map(first -> block.suchAs("tolerance: { " + first.getKey() + ": " + first.getValue() + " }"))
                .orElse(block);
    }

    private static Setting<Double> setting(Field field) {
        if (field.kind() == Field.Kind.EXACT) {
            return new Setting<>(
                    field.name(),
                    new Exact(),
                    Double.isInfinite(field.tolerance()) ? Amount.UNLIMITED : null,
                    "Compared exactly.");
        }
        Amount amount = switch (field.kind()) {
            case POSITION -> Amount.of(Dimension.LENGTH, 0, 1000);
            case ANGLE -> Amount.of(Dimension.ANGLE, 0, 4).bare("rad");
            default ->
                field.name().equals("velocity")
                        ? Amount.of(Dimension.SPEED, 0, 1000).bare("m/s")
                        : Amount.number(0, 1e9);
        };
        return Setting.of(
                field.name(), amount.off(Amount.UNLIMITED), field.tolerance(), "The tolerance of this field.");
    }

    /** How far this field may differ. */
    public double of(Field field) {
        return limits[List.of(fields).indexOf(field)];
    }

    public boolean agree(State a, State b) {
        if (noDifference(a.values, b.values)) {
            return true;
        }
        for (int i = 0; i < fields.length; i++) {
            if (beyond(i, a, b)) {
                return false;
            }
        }
        return true;
    }

    /** The usual case, and much cheaper than distances. Two infinities do differ, by no number. */
    private static boolean noDifference(double[] a, double[] b) {
        for (int i = 0; i < a.length; i++) {
            if (a[i] - b[i] != 0) {
                return false;
            }
        }
        return true;
    }

    /** Whether the states are exactly equal in every field whose tolerance is not off. */
    public boolean identical(State a, State b) {
        for (int i = 0; i < fields.length; i++) {
            if (limits[i] != Amount.UNLIMITED && fields[i].distance(a, b) != 0) {
                return false;
            }
        }
        return true;
    }

    /** The fields that are out of tolerance, less those of an entity that has changed hands. */
    public List<Field> differing(State a, State b) {
        List<Field> differing = new ArrayList<>();
        for (int i = 0; i < fields.length; i++) {
            if (beyond(i, a, b) && (rules.comparable(fields[i], a, b) || rules.namesEntity(fields[i]))) {
                differing.add(fields[i]);
            }
        }
        return differing;
    }

    /** Written so that a value that is not a number differs from everything. */
    private boolean beyond(int field, State a, State b) {
        return !(fields[field].distance(a, b) <= limits[field]);
    }

    /** The tolerance of a flag, a choice or a reference, which can only be switched off. */
    private static final class Exact implements Type<Double> {
        @Override
        public Double read(Tree tree, Reading reading) {
            if (!Set.of("off", "false").contains(Names.fold(textOf(tree)))) {
                throw new BadValue("this field is compared exactly, so it takes no tolerance; only 'off' is allowed");
            }
            return Amount.UNLIMITED;
        }

        @Override
        public Object write(Double value) {
            return "off";
        }

        @Override
        public String describe() {
            return "off";
        }
    }
}

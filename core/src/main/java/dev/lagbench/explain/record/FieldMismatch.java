package dev.lagbench.explain.record;

import dev.lagbench.explain.story.Incident;
import dev.lagbench.game.Field;
import dev.lagbench.game.State;
import dev.lagbench.game.Tolerance;
import dev.lagbench.results.Wording;
import dev.lagbench.settings.Dimension;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;

/** A field that was out of tolerance, with copies of the two states. */
public record FieldMismatch(Field field, State predicted, State actual, double tolerance) {
    static List<FieldMismatch> between(State predicted, State actual, Tolerance tolerance) {
        State ours = predicted.copy();
        State theirs = actual.copy();
        List<FieldMismatch> gaps = new ArrayList<>();
        for (Field field : tolerance.differing(predicted, actual)) {
            gaps.add(new FieldMismatch(field, ours, theirs, tolerance.of(field)));
        }
        return gaps;
    }

    public double apart() {
        return field.distance(predicted, actual);
    }

    public boolean exact() {
        return field.kind() == Field.Kind.EXACT;
    }

    /** An amount of this field, as its tolerance is written. */
    public String amount(double value) {
        return Wording.amount(
                switch (field.kind()) {
                    case POSITION -> Dimension.LENGTH;
                    case ANGLE -> Dimension.ANGLE;
                    default -> field.name().equals("velocity") ? Dimension.SPEED : Dimension.NUMBER;
                },
                value);
    }

    public Incident.Difference inWords() {
        return new Incident.Difference(
                field.name(), value(predicted), value(actual), amount(apart()), exact() ? "exact" : amount(tolerance));
    }

    private String value(State state) {
        if (field.kind() == Field.Kind.POSITION || field.kind() == Field.Kind.VECTOR) {
            return "(" + number(state.x(field)) + ", " + number(state.y(field)) + ", " + number(state.z(field)) + ")";
        }
        return number(state.get(field));
    }

    /** With enough decimals for the two values to read differently. */
    private String number(double value) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        int decimals = (int) Math.max(2, Math.min(17, 1 - Math.floor(StrictMath.log10(apart()))));
        return new BigDecimal(value)
                .setScale(decimals, RoundingMode.HALF_UP)
                .stripTrailingZeros()
                .toPlainString();
    }
}

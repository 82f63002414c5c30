package dev.lagbench.explain;

import dev.lagbench.game.Field;
import dev.lagbench.game.State;
import dev.lagbench.game.Tolerance;
import dev.lagbench.settings.Dimension;
import dev.lagbench.story.Incident;
import dev.lagbench.story.Words;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;

/** A field that was out of tolerance, with copies of the two states. */
record Gap(Field field, State predicted, State actual, double tolerance) {
    static List<Gap> between(State predicted, State actual, Tolerance tolerance) {
        State ours = predicted.copy();
        State theirs = actual.copy();
        List<Gap> gaps = new ArrayList<>();
        for (Field field : tolerance.differing(predicted, actual)) {
            gaps.add(new Gap(field, ours, theirs, tolerance.of(field)));
        }
        return gaps;
    }

    double apart() {
        return field.distance(predicted, actual);
    }

    boolean exact() {
        return field.kind() == Field.Kind.EXACT;
    }

    /** An amount of this field, as its tolerance is written. */
    String amount(double value) {
        return Words.amount(
                switch (field.kind()) {
                    case POSITION -> Dimension.LENGTH;
                    case ANGLE -> Dimension.ANGLE;
                    default -> field.name().equals("velocity") ? Dimension.SPEED : Dimension.NUMBER;
                },
                value);
    }

    Incident.Difference inWords() {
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

package dev.lagbench.settings;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A number with a unit, between bounds.
 *
 * @param bareUnit the unit of a bare number, or null where a bare number is ambiguous
 * @param words names for special values, such as {@code off}
 * @param whole whether only whole numbers of the base unit make sense
 */
public record Amount(
        Dimension dimension,
        double min,
        double max,
        @Nullable String bareUnit,
        Map<String, Double> words,
        boolean whole)
        implements Type<Double> {
    /** A limit that is switched off. */
    public static final double UNLIMITED = Double.POSITIVE_INFINITY;

    /** The bounds are in the dimension's base unit. */
    public static Amount of(Dimension dimension, double min, double max) {
        return new Amount(dimension, min, max, dimension == Dimension.TICKS ? "ticks" : null, Map.of(), false);
    }

    /** A duration, in nanoseconds. */
    public static Amount time(long minNanos, long maxNanos) {
        return of(Dimension.TIME, (double) minNanos, (double) maxNanos);
    }

    /** A share from 0 to 100%, where {@code off} is 0. */
    public static Amount share() {
        return of(Dimension.SHARE, 0, 1).off(0);
    }

    public static Amount number(double min, double max) {
        return of(Dimension.NUMBER, min, max);
    }

    /** A whole number. */
    public static Amount count(double min, double max) {
        return number(min, max).wholeOnly();
    }

    public Amount wholeOnly() {
        return new Amount(dimension, min, max, bareUnit, words, true);
    }

    public Amount bare(String unit) {
        return new Amount(dimension, min, max, unit, words, whole);
    }

    public Amount off(double value) {
        return word("off", value);
    }

    public Amount word(String word, double value) {
        Map<String, Double> more = new TreeMap<>(words);
        more.put(word, value);
        return new Amount(dimension, min, max, bareUnit, more, whole);
    }

    @Override
    public Double read(Tree tree, Reading reading) {
        return parse(textOf(tree), reading.tickRate());
    }

    public double parse(String text, double tickRate) {
        String folded = Names.fold(text);
        // Tools that follow YAML 1.1 rewrite a bare off as false.
        Optional<Double> special = Names.lookUp(folded.equals("false") ? "off" : folded, words);
        if (special.isPresent()) {
            return special.get();
        }
        Dimension.Written written = Dimension.Written.of(text).orElseThrow(() -> unreadable(text));
        double value = dimension.convert(withUnit(written), tickRate).orElseThrow(() -> unreadable(text));
        if (whole && dimension == Dimension.TICKS && Dimension.TIME.hasUnit(written.unit())) {
            value = Math.rint(value);
        }
        if (value < min || value > max || (whole && value != Math.rint(value))) {
            throw new BadValue("'" + text + "' is not allowed; expected " + describe());
        }
        return value + 0.0;
    }

    private Dimension.Written withUnit(Dimension.Written written) {
        if (!written.unit().isEmpty() || dimension == Dimension.NUMBER) {
            return written;
        }
        if (bareUnit == null && written.number().signum() != 0) {
            throw new BadValue(written.number().toPlainString() + " needs a unit: write " + readings(written.number()));
        }
        String unit = bareUnit == null ? dimension.units().get(0) : bareUnit;
        return new Dimension.Written(written.number(), unit.toLowerCase(Locale.ROOT));
    }

    private String readings(BigDecimal number) {
        String plain = number.toPlainString();
        if (dimension == Dimension.SHARE && number.abs().compareTo(BigDecimal.ONE) <= 0) {
            return number.movePointRight(2).toPlainString() + "% or " + plain + "%";
        }
        return dimension.units().stream()
                .limit(dimension == Dimension.TIME ? 2 : 3)
                .map(unit -> plain + unit)
                .collect(Collectors.joining(" or "));
    }

    private BadValue unreadable(String text) {
        String hint = Names.nearest(text, words.keySet())
                .map(word -> "; did you mean '" + word + "'?")
                .orElse("");
        if (text.contains(",")) {
            hint = "; write decimals with a point, and thousands with no separator";
        } else if (hint.isEmpty() && dimension != Dimension.NUMBER) {
            hint = " (units: " + String.join(", ", dimension.units()) + ")";
        }
        return new BadValue("cannot read '" + text + "'; expected " + describe() + hint);
    }

    @Override
    public Object write(Double value) {
        for (Map.Entry<String, Double> word : words.entrySet()) {
            if (word.getValue().equals(value) && (value < min || value > max)) {
                return word.getKey();
            }
        }
        if (dimension != Dimension.NUMBER) {
            return dimension.format(value);
        }
        return whole
                ? (Object) value.longValue()
                : new BigDecimal(Dimension.shortest(value).toPlainString());
    }

    @Override
    public String describe() {
        String noun = whole && dimension == Dimension.NUMBER ? "a whole number" : dimension.noun();
        String others = words.isEmpty() ? "" : ", or " + String.join(" or ", words.keySet());
        return noun + " from " + dimension.format(min) + " to " + dimension.format(max) + others;
    }
}

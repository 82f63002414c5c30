package dev.lagbench.scenarios.sweep;

import dev.lagbench.scenarios.BadScenario;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Origin;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** {@code LO..HI} or {@code LO..HI:STEP}, in decimal arithmetic, so that its values read as they would be typed. */
final class SteppedRange {
    /** A unit as it was typed, and its size in the units of the span. */
    private record Unit(String symbol, BigDecimal size) {}

    private final Origin origin;
    private final List<Unit> units = new ArrayList<>();
    private final BigDecimal low;
    private final BigDecimal high;
    private final @Nullable BigDecimal step;

    private SteppedRange(List<String> parts, Origin origin) {
        this.origin = origin;
        List<Dimension.Written> written = parts.stream()
                .map(part -> Dimension.Written.of(part).orElseThrow())
                .toList();
        List<BigDecimal> sizes = sizes(written, origin);
        List<BigDecimal> amounts = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            amounts.add(written.get(i).number().multiply(sizes.get(i)));
            if (!written.get(i).unit().isEmpty()) {
                units.add(new Unit(parts.get(i).replaceFirst("^.*[\\d.]", "").stripTrailing(), sizes.get(i)));
            }
        }
        this.low = amounts.get(0);
        this.high = amounts.get(1);
        this.step = amounts.size() > 2 ? amounts.get(2) : null;
        if (low.compareTo(high) > 0) {
            throw new BadScenario(origin, "the range is reversed; write " + parts.get(1) + ".." + parts.get(0));
        }
        if (step != null && step.signum() <= 0) {
            throw new BadScenario(origin, "the step must be above zero");
        }
    }

    /** Empty unless the text is two or three amounts in this form. */
    static Optional<SteppedRange> of(String text, Origin origin) {
        int dots = text.indexOf("..");
        if (dots < 0) {
            return Optional.empty();
        }
        List<String> parts = new ArrayList<>(List.of(text.substring(0, dots)));
        parts.addAll(List.of(text.substring(dots + 2).split(":", 2)));
        parts.replaceAll(String::strip);
        return parts.stream().allMatch(part -> Dimension.Written.of(part).isPresent())
                ? Optional.of(new SteppedRange(parts, origin))
                : Optional.empty();
    }

    /** With one unit throughout, the key alone has to know it. */
    private static List<BigDecimal> sizes(List<Dimension.Written> written, Origin origin) {
        List<String> named = written.stream()
                .map(Dimension.Written::unit)
                .filter(unit -> !unit.isEmpty())
                .distinct()
                .toList();
        for (Dimension.Written amount : written) {
            if (!named.isEmpty() && amount.unit().isEmpty() && amount.number().signum() != 0) {
                String number = amount.number().toPlainString();
                throw new BadScenario(origin, number + " needs a unit, such as " + number + named.get(0));
            }
        }
        if (named.size() < 2) {
            return written.stream().map(amount -> BigDecimal.ONE).toList();
        }
        for (Dimension dimension : Dimension.values()) {
            if (named.stream().allMatch(unit -> size(dimension, unit).isPresent())) {
                return written.stream()
                        .map(amount -> Dimension.shortest(
                                size(dimension, amount.unit()).orElse(1)))
                        .toList();
            }
        }
        throw new BadScenario(origin, "cannot mix " + String.join(" and ", named) + " in a range; use one unit");
    }

    /** Empty too for a unit whose size depends on the tick rate. */
    private static OptionalDouble size(Dimension dimension, String unit) {
        Dimension.Written one = new Dimension.Written(BigDecimal.ONE, unit);
        OptionalDouble size = dimension.convert(one, 1);
        return size.equals(dimension.convert(one, 2)) ? size : OptionalDouble.empty();
    }

    List<String> ends() {
        return List.of(write(low), write(high));
    }

    boolean hasStep() {
        return step != null;
    }

    /** Each step from the low end that does not pass the high end. */
    List<String> steps(int most) {
        BigDecimal by = step == null ? BigDecimal.ONE : step;
        BigDecimal count = high.subtract(low).divide(by, 0, RoundingMode.FLOOR).add(BigDecimal.ONE);
        if (count.compareTo(BigDecimal.valueOf(most)) > 0) {
            throw new BadScenario(
                    origin,
                    "that is " + count.toPlainString() + " values, and the limit is " + most + "; take longer steps");
        }
        List<String> values = new ArrayList<>();
        for (BigDecimal value = low; value.compareTo(high) <= 0; value = value.add(by)) {
            values.add(write(value));
        }
        return values;
    }

    /** Both ends, and between them round numbers at most 1% apart, but for those very near zero. */
    List<String> roundValues(boolean whole) {
        BigDecimal width = high.subtract(low);
        BigDecimal finest = width.movePointLeft(low.signum() > 0 ? 4 : 2);
        List<String> values = new ArrayList<>();
        for (BigDecimal value = low; value.compareTo(high) < 0; ) {
            values.add(write(value));
            BigDecimal by = roundHundredth(value.abs().min(width).max(finest));
            by = whole ? by.max(BigDecimal.ONE) : by;
            value = value.divide(by, 0, RoundingMode.FLOOR).add(BigDecimal.ONE).multiply(by);
        }
        values.add(write(high));
        return values;
    }

    /** A value in the span that is no whole number, to find out whether a key takes one. */
    String fraction() {
        return write(low.add(high.subtract(low).min(BigDecimal.ONE).divide(BigDecimal.valueOf(2))));
    }

    /** The largest 1, 2 or 5 times a power of ten that is no more than 1% of the value. */
    private static BigDecimal roundHundredth(BigDecimal value) {
        int exponent = value.precision() - value.scale() - 1;
        int first = value.scaleByPowerOfTen(-exponent).intValue();
        return BigDecimal.valueOf(first >= 5 ? 5 : Math.min(2, first)).scaleByPowerOfTen(exponent - 2);
    }

    /** In the largest of the typed units that leaves at least one, exactly; or else in the smallest. */
    private String write(BigDecimal value) {
        Unit best = units.stream()
                .min((one, other) -> one.size().compareTo(other.size()))
                .orElse(new Unit("", BigDecimal.ONE));
        for (Unit unit : units) {
            boolean exact = in(unit, value).multiply(unit.size()).compareTo(value) == 0;
            if (exact && value.abs().compareTo(unit.size()) >= 0 && unit.size().compareTo(best.size()) > 0) {
                best = unit;
            }
        }
        return in(best, value).stripTrailingZeros().toPlainString() + best.symbol();
    }

    private static BigDecimal in(Unit unit, BigDecimal value) {
        return value.divide(unit.size(), MathContext.DECIMAL128);
    }
}

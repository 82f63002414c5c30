package dev.lagbench.settings;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a number measures, with the units that it may carry. Each is held in one base unit. */
@SuppressWarnings("ImmutableEnumChecker") // The tables are private, and never change once built.
public enum Dimension {
    /** In nanoseconds. */
    TIME(
            "a duration",
            "ms=1e6 s=1e9 min=6e10 h=3.6e12",
            "ns=1 us=1e3 µs=1e3 μs=1e3 msec=1e6 millisecond=1e6 sec=1e9 second=1e9 m=6e10 minute=6e10 hr=3.6e12"
                    + " hour=3.6e12 d=8.64e13 day=8.64e13"),
    /** In ticks. A duration is converted at the tick rate. */
    TICKS("a number of ticks", "ticks=1", "tick=1 frame=1"),
    /** As a fraction of one. */
    SHARE("a percentage", "%=0.01", "percent=0.01"),
    /** As a fraction of one. */
    SKEW("a clock error", "ppm=1e-6", "%=0.01"),
    /** In events a second. */
    RATE("a rate", "Hz=1", "/s=1 /sec=1 /second=1 fps=1 khz=1000"),
    /** In metres. */
    LENGTH("a distance", "mm=0.001 cm=0.01 m=1", "km=1000 metre=1 meter=1"),
    /** In metres a second. */
    SPEED("a speed", "m/s=1", "cm/s=0.01 mm/s=0.001"),
    /** In radians. */
    ANGLE("an angle", "rad=1", "radian=1 deg=0.017453292519943295 degree=0.017453292519943295 °=0.017453292519943295"),
    /** In bits a second. */
    BANDWIDTH(
            "a bandwidth",
            "bit/s=1 kbit/s=1e3 Mbit/s=1e6 Gbit/s=1e9",
            "bps=1 kbps=1e3 mbps=1e6 gbps=1e9 kbit=1e3 mbit=1e6 gbit=1e9"),
    /** In bytes. */
    SIZE("a size", "B=1 kB=1e3 MB=1e6", "byte=1 kib=1024 mib=1048576"),
    /** A number with no unit. */
    NUMBER("a number", "=1", "");

    /** The parts of a written amount. The unit is in lower case, and empty for a bare number. */
    public record Written(BigDecimal number, String unit) {
        private static final Pattern AMOUNT =
                Pattern.compile("([+-]?(?:\\d{1,30}(?:\\.\\d{0,40})?|\\.\\d{1,40})(?:e[+-]?\\d{1,2})?)([^\\d.,]*)");
        private static final Pattern SPACE = Pattern.compile("(?<![\\d\\h])\\h++|\\h++(?!\\d)");

        private static final int LONGEST = 120;

        public static Optional<Written> of(String text) {
            if (text.length() > LONGEST) {
                return Optional.empty();
            }
            Matcher parts = AMOUNT.matcher(SPACE.matcher(text).replaceAll("").toLowerCase(Locale.ROOT));
            return parts.matches()
                    ? Optional.of(new Written(new BigDecimal(parts.group(1)), parts.group(2)))
                    : Optional.empty();
        }
    }

    private final String noun;
    private final Map<String, BigDecimal> shown;
    private final Map<String, BigDecimal> accepted;

    Dimension(String noun, String shownUnits, String otherUnits) {
        this.noun = noun;
        this.shown = units(shownUnits);
        this.accepted = units(shownUnits.toLowerCase(Locale.ROOT) + " " + otherUnits);
    }

    private static Map<String, BigDecimal> units(String table) {
        Map<String, BigDecimal> units = new LinkedHashMap<>();
        for (String pair : table.strip().split(" ", -1)) {
            int equals = pair.indexOf('=');
            units.put(pair.substring(0, equals), new BigDecimal(pair.substring(equals + 1)));
        }
        return units;
    }

    public String noun() {
        return noun;
    }

    /** The units that the bench itself writes, smallest first. */
    public List<String> units() {
        return List.copyOf(shown.keySet());
    }

    /** The amount in the base unit, if its unit is one of this dimension's. */
    public OptionalDouble convert(Written written, double tickRate) {
        if (this == TIME && TICKS.factor(written.unit()) != null) {
            return OptionalDouble.of(Math.rint(written.number().doubleValue() * 1e9 / tickRate));
        }
        BigDecimal time = this == TICKS ? TIME.factor(written.unit()) : null;
        if (time != null) {
            return OptionalDouble.of(written.number().multiply(time).doubleValue() * tickRate / 1e9);
        }
        BigDecimal factor = factor(written.unit());
        if (factor == null) {
            return OptionalDouble.empty();
        }
        double value = written.number().multiply(factor).doubleValue();
        return OptionalDouble.of(this == TIME ? Math.rint(value) : value);
    }

    boolean hasUnit(String unit) {
        return factor(unit) != null;
    }

    private @Nullable BigDecimal factor(String unit) {
        BigDecimal factor = accepted.get(unit);
        boolean plural = factor == null && unit.length() > 2 && unit.endsWith("s");
        return plural ? accepted.get(unit.substring(0, unit.length() - 1)) : factor;
    }

    /** The amount with the largest unit that suits it, such as {@code 2.5s}, and exact. Zero reads {@code 0m}. */
    public String format(double value) {
        BigDecimal amount = shortest(value);
        Map.Entry<String, BigDecimal> best = shown.entrySet().iterator().next();
        for (Map.Entry<String, BigDecimal> unit : shown.entrySet()) {
            boolean sexagesimal = this == TIME && unit.getValue().doubleValue() > 1e9;
            boolean suits = !sexagesimal
                    || (value > 6e10 && amount.remainder(unit.getValue()).signum() == 0);
            BigDecimal size = value == 0 ? BigDecimal.ONE : amount.abs();
            if (suits && size.compareTo(unit.getValue()) >= 0) {
                best = unit;
            }
        }
        String number = amount.divide(best.getValue()).stripTrailingZeros().toPlainString();
        return number + (this == TICKS ? " " : "") + best.getKey();
    }

    /** The shortest decimal that reads back as the value. {@code Double.toString} differs between JDKs. */
    public static BigDecimal shortest(double value) {
        BigDecimal exact = new BigDecimal(value);
        BigDecimal rounded = exact.round(new MathContext(15));
        return (rounded.doubleValue() == value ? rounded : exact.round(new MathContext(17))).stripTrailingZeros();
    }
}

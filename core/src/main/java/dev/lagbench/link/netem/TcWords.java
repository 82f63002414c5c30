package dev.lagbench.link.netem;

import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Dimension;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the words of a {@code tc} line in turn, with tc's units. Each reader takes the option's name, for errors. */
final class TcWords {
    private static final Pattern TIME = Pattern.compile("[mun]?s(ecs?)?");
    private static final Pattern RATE = Pattern.compile("(?:([kmgt])(i?))?(bit|bps)");
    private static final Map<String, Integer> SIZES =
            Map.of("", 1, "b", 1, "k", 1 << 10, "kb", 1 << 10, "m", 1 << 20, "mb", 1 << 20, "kbit", 1 << 7);

    private final Deque<String> words;

    TcWords(List<String> words) {
        this.words = new ArrayDeque<>(words);
    }

    boolean hasMore() {
        return !words.isEmpty();
    }

    boolean hasNumber() {
        return hasMore() && words.element().matches("-?[\\d.].*");
    }

    /** Takes the next word if it is this one. */
    boolean take(String word) {
        return word.equals(words.peek()) && words.remove(word);
    }

    String word(String option) {
        if (words.isEmpty()) {
            throw new BadValue("'" + option + "' needs a value");
        }
        return words.remove();
    }

    /** In nanoseconds. */
    double time(String option) {
        Dimension.Written time = amount(option);
        if (time.unit().isEmpty() && time.number().signum() == 0) {
            return 0;
        }
        if (!TIME.matcher(time.unit()).matches()) {
            throw wrongUnit(option, time, "ms", "us");
        }
        String unit = time.unit().replaceAll("ecs?$", "");
        return Dimension.TIME
                .convert(new Dimension.Written(time.number(), unit), 1)
                .orElseThrow();
    }

    /** As a fraction of one. A bare number is a percentage too. */
    double share(String option) {
        Dimension.Written share = amount(option);
        double value = share.number().movePointLeft(2).doubleValue();
        if (value > 1 || !(share.unit().isEmpty() || share.unit().equals("%"))) {
            throw new BadValue("'" + option + "' takes percentages from 0% to 100%, not '" + text(share) + "'");
        }
        return value;
    }

    /** In bits a second. To tc, {@code mbps} is bytes. */
    double rate(String option) {
        Dimension.Written rate = amount(option);
        Matcher unit = RATE.matcher(rate.unit());
        if (!unit.matches()) {
            throw wrongUnit(option, rate, "kbit", "mbit");
        }
        int power = unit.group(1) == null ? 0 : 1 + "kmgt".indexOf(unit.group(1));
        return rate.number()
                .multiply(BigDecimal.valueOf("i".equals(unit.group(2)) ? 1024 : 1000)
                        .pow(power))
                .multiply(BigDecimal.valueOf(unit.group(3).equals("bps") ? 8 : 1))
                .doubleValue();
    }

    /** A whole number, or a size in bytes. */
    long size(String option) {
        Dimension.Written size = amount(option);
        Integer factor = SIZES.get(size.unit());
        double value = factor == null ? -1 : size.number().doubleValue() * factor;
        if (value < 0 || value != Math.rint(value)) {
            throw new BadValue("'" + option + "' takes a whole number, not '" + text(size) + "'");
        }
        return (long) value;
    }

    private Dimension.Written amount(String option) {
        String word = word(option);
        return Dimension.Written.of(word)
                .filter(written -> written.number().signum() >= 0)
                .orElseThrow(() -> new BadValue("cannot read '" + word + "' after '" + option + "'"));
    }

    private static BadValue wrongUnit(String option, Dimension.Written written, String one, String other) {
        String number = written.number().toPlainString();
        return new BadValue("'" + option + " " + text(written) + "' needs one of tc's units, as in " + number + one
                + " or " + number + other);
    }

    private static String text(Dimension.Written written) {
        return written.number().toPlainString() + written.unit();
    }
}

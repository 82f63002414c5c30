package dev.lagbench.link.config;

import dev.lagbench.settings.Amount;
import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Tree;
import dev.lagbench.settings.Type;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Bits a second. Letter case counts nowhere else, so a unit that only its case tells from bytes is refused. */
enum Bandwidth implements Type<Double> {
    TYPE(Amount.of(Dimension.BANDWIDTH, 100, 1e12)
            .off(Amount.UNLIMITED)
            .word(TraceKeys.RECORDED_WORD, TraceKeys.RECORDED)),
    OF_CROSS_TRAFFIC(Amount.of(Dimension.BANDWIDTH, 0, 1e12).off(0).word("download", Amount.UNLIMITED));
    private static final Pattern BYTES = Pattern.compile("([kmg]?)(b|bytes?)/s");
    private static final Pattern BYTES_LIKE_BITS = Pattern.compile("B(?i:ps)$");
    private static final Pattern BITS_LIKE_BYTES = Pattern.compile("b\\h*/\\h*[sS]$");

    @SuppressWarnings("ImmutableEnumChecker") // An Amount never changes.
    private final Amount amount;

    Bandwidth(Amount amount) {
        this.amount = amount;
    }

    @Override
    public Double read(Tree tree, Reading reading) {
        String text = textOf(tree);
        Dimension.Written written = Dimension.Written.of(text).orElse(null);
        if (written == null) {
            return amount.read(tree, reading);
        }
        if (BYTES_LIKE_BITS.matcher(text).find()
                || BITS_LIKE_BYTES.matcher(text).find()) {
            String figure = written.number().toPlainString()
                    + written.unit().replaceAll("b.*", "").replace('m', 'M').replace('g', 'G');
            throw new BadValue("'" + text + "' could be bits or bytes: write " + figure + "bit/s or " + figure + "B/s");
        }
        Matcher bytes = BYTES.matcher(written.unit());
        if (!bytes.matches()) {
            return amount.read(tree, reading);
        }
        String bits = written.number().multiply(BigDecimal.valueOf(8)).toPlainString() + bytes.group(1) + "bit/s";
        return amount.parse(bits, reading.tickRate());
    }

    @Override
    public Object write(Double value) {
        return amount.write(value);
    }

    @Override
    public String describe() {
        return amount.describe() + "; kbit/s is bits and kB/s is bytes";
    }

    @Override
    public Map<String, Object> schema() {
        return Map.of("type", List.of("string", "boolean"));
    }
}

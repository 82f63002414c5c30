package dev.lagbench.analysis.hunt;

import dev.lagbench.settings.Amount;
import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Range;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Tree;
import dev.lagbench.settings.Type;
import java.util.List;
import java.util.Map;

/** Reads the sizes that a kind of fault may have: {@code 0..1s}, {@code 1s} for up to that much, or {@code off}. */
record BoundType(Amount ends) implements Type<Range> {
    static final Range OFF = Range.exactly(0);

    @Override
    public Range read(Tree tree, Reading reading) {
        String text = textOf(tree);
        String[] parts = text.split("\\.\\.", -1);
        if (parts.length > 2 || text.contains("...")) {
            throw new BadValue("cannot read '" + text + "'; expected " + describe());
        }
        long high = end(parts[parts.length - 1], reading);
        long low = parts.length == 1 ? 0 : end(parts[0], reading);
        if (low > high) {
            throw new BadValue("the range is reversed; write " + write(new Range(high, low)));
        }
        return new Range(low, high);
    }

    private long end(String text, Reading reading) {
        return Math.round(ends.parse(text.strip(), reading.tickRate()) * scale());
    }

    private double scale() {
        return ends.dimension() == Dimension.SHARE ? 1e9 : 1;
    }

    @Override
    public String write(Range range) {
        return range.equals(OFF) ? "off" : format(range.low()) + ".." + format(range.high());
    }

    private String format(long end) {
        return end == 0 ? "0" : ends.dimension().format((double) end / scale());
    }

    @Override
    public String describe() {
        return "a range LOW..HIGH or just HIGH, each " + ends.describe();
    }

    @Override
    public Map<String, Object> schema() {
        return Map.of("type", List.of("string", "number", "boolean"));
    }
}

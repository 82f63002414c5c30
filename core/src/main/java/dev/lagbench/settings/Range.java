package dev.lagbench.settings;

import java.util.regex.Pattern;

/** A duration that is drawn uniformly between two bounds, in nanoseconds. Equal bounds make it exact. */
public record Range(long low, long high) {
    private static final Pattern OTHER_SEPARATOR = Pattern.compile("[\\ds]\\h?(?:[-–…]|to)\\h?\\d");

    public static Range exactly(long nanos) {
        return new Range(nanos, nanos);
    }

    /** Reads {@code 2s} or {@code 2s..4s}, with each end within the bounds of {@code ends}. */
    public static Type<Range> type(Amount ends) {
        return new Type<>() {
            @Override
            public Range read(Tree tree, Reading reading) {
                String text = textOf(tree);
                // In 0...5s, the third dot could be a decimal point.
                if (text.contains("...") || OTHER_SEPARATOR.matcher(text).find()) {
                    throw new BadValue("cannot read '" + text + "'; write a range with two dots, such as 2s..4s");
                }
                int dots = text.indexOf("..");
                String first = dots < 0 ? text : text.substring(0, dots);
                String second = dots < 0 ? text : text.substring(dots + 2);
                long low = (long) ends.parse(first.strip(), reading.tickRate());
                long high = (long) ends.parse(second.strip(), reading.tickRate());
                if (low > high) {
                    throw new BadValue("the range is reversed; write " + new Range(high, low));
                }
                return new Range(low, high);
            }

            @Override
            public Object write(Range value) {
                return value.toString();
            }

            @Override
            public String describe() {
                return ends.describe() + ", or a range such as 2s..4s";
            }
        };
    }

    @Override
    public String toString() {
        String first = Dimension.TIME.format((double) low);
        return low == high ? first : first + ".." + Dimension.TIME.format((double) high);
    }
}

package dev.lagbench.measure;

import org.jspecify.annotations.Nullable;

/** Something that is measured, declared once for the terminal, the report, {@code expect} and the reference. */
public sealed interface Metric {
    String name();

    String help();

    /** A counter with no rate. {@link Counter#per} gives it one. */
    static Counter counter(String name, String help) {
        return new Counter(name, null, false, help);
    }

    static Histogram histogram(String name, Unit unit, String help) {
        return new Histogram(name, unit, help);
    }

    /**
     * A count of events.
     *
     * @param base the counter that {@code rate} divides by, or null where there is no rate
     * @param addsUp whether this and its like siblings add up to the counter that they stand under
     */
    record Counter(String name, @Nullable String base, boolean addsUp, String help) implements Metric {
        /** A counter under this one that, with its like siblings, adds up to it. */
        public Counter part(String part, String partHelp) {
            return new Counter(name + "." + part, base, true, partHelp);
        }

        /** A counter under this one that overlaps with others. */
        public Counter subset(String part, String partHelp) {
            return new Counter(name + "." + part, base, false, partHelp);
        }

        public Counter per(Counter other) {
            return new Counter(name, other.name, addsUp, help);
        }
    }

    /** A distribution of values. */
    record Histogram(String name, Unit unit, String help) implements Metric {}

    /** The unit that a histogram is shown in. It is recorded in whole steps of a smaller one. */
    enum Unit {
        MILLISECONDS("ms", 1000),
        METRES("m", 1_000_000),
        TICKS("ticks", 1000),
        /** For whatever else is measured, such as the length of a queue. */
        NUMBER("", 1000);

        private final String symbol;
        private final int steps;

        Unit(String symbol, int steps) {
            this.symbol = symbol;
            this.steps = steps;
        }

        public String symbol() {
            return symbol;
        }

        /** How many recorded steps make one of this unit. */
        public int steps() {
            return steps;
        }
    }
}

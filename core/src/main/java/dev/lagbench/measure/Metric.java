package dev.lagbench.measure;

import org.jspecify.annotations.Nullable;

/** Something that is measured, declared once for the terminal, the report, {@code expect} and the reference. */
public sealed interface Metric {
    String name();

    String help();

    Meaning meaning();

    /** A counter of your own. {@link Counter#per} gives it a rate, and {@link Counter#better} a direction. */
    static Counter counter(String name, String help) {
        return new Counter(name, null, false, help, Meaning.own(Better.UNDECLARED, true));
    }

    /** A histogram of your own. {@link Histogram#better} gives it a direction. */
    static Histogram histogram(String name, Unit unit, String help) {
        return new Histogram(name, unit, help, Meaning.own(Better.UNDECLARED, false));
    }

    /** Which way a metric moves when the game gets better. The gate fails a clear move the other way. */
    enum Better {
        LOWER,
        HIGHER,
        /** A move is shown, and does not fail. */
        NEITHER,
        /** Nobody has said, so a clear move either way fails. */
        UNDECLARED
    }

    /**
     * A count of events.
     *
     * @param base the counter that {@code rate} divides by, or null where there is no rate
     * @param addsUp whether this and its like siblings add up to the counter that they stand under
     */
    record Counter(String name, @Nullable String base, boolean addsUp, String help, Meaning meaning) implements Metric {
        /** A counter under this one that, with its like siblings, adds up to it. */
        public Counter part(String part, String partHelp) {
            return new Counter(name + "." + part, base, true, partHelp, meaning.ofPart());
        }

        /** A counter under this one that overlaps with others. */
        public Counter subset(String part, String partHelp) {
            return new Counter(name + "." + part, base, false, partHelp, meaning);
        }

        public Counter per(Counter other) {
            return new Counter(name, other.name, addsUp, help, meaning);
        }

        /** Its parts and subsets take the same direction, unless they declare another. */
        public Counter better(Better way) {
            return as(Meaning.own(way, true));
        }

        Counter as(Meaning other) {
            return new Counter(name, base, addsUp, help, other);
        }
    }

    /** A distribution of values. */
    record Histogram(String name, Unit unit, String help, Meaning meaning) implements Metric {
        public Histogram better(Better way) {
            return new Histogram(name, unit, help, Meaning.own(way, false).asSizeOf(meaning.sizeOf()));
        }

        /** It has one sample for each time that this fault happens, so it may rightly have none. */
        public Histogram sizeOf(Counter fault) {
            return new Histogram(name, unit, help, meaning.asSizeOf(fault.name()));
        }
    }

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

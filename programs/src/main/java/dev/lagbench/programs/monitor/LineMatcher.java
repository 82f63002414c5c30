package dev.lagbench.programs.monitor;

import dev.lagbench.game.CodeFailure;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Looks for a user's pattern in a line, and gives up on one that backtracks without end. */
public final class LineMatcher {
    /** Characters looked at. A pattern that goes over the longest line from each of its starts stays under this. */
    private static final long MOST_STEPS = 50_000_000;

    private static final int LONGEST_EXCERPT = 200;

    private LineMatcher() {}

    /** {@code name} says which pattern it is, in the message of a {@link CodeFailure}. */
    public static Optional<Matcher> find(Pattern pattern, String line, String name) {
        Matcher matcher = pattern.matcher(new Counted(line));
        try {
            return matcher.find() ? Optional.of(matcher) : Optional.empty();
        } catch (RanAway | StackOverflowError endless) {
            throw new CodeFailure(name + " takes too long on the line below. A repeat inside a repeat, such as (a+)+,"
                    + " is the usual cause.\n  " + excerpt(line));
        }
    }

    static String excerpt(String text) {
        return text.length() <= LONGEST_EXCERPT ? text : text.substring(0, LONGEST_EXCERPT) + "...";
    }

    private static final class RanAway extends RuntimeException {
        RanAway() {
            super(null, null, false, false);
        }
    }

    /** Java's matcher has no limit of its own, but it has to read each character through this. */
    private static final class Counted implements CharSequence {
        private final String text;
        private long steps;

        Counted(String text) {
            this.text = text;
        }

        @Override
        public char charAt(int index) {
            if (++steps > MOST_STEPS) {
                throw new RanAway();
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}

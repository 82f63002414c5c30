package dev.lagbench.scenarios.recordings;

/** Reads the numbers in a line without making strings of them. Each method gives -1 where there is none. */
final class NumberScanner {
    private static final int MOST_DIGITS = 19;

    private NumberScanner() {}

    static boolean isDigit(char letter) {
        return letter >= '0' && letter <= '9';
    }

    /** Where the digits that start here end. */
    static int digitsEnd(String text, int from) {
        int at = from;
        while (at < text.length() && isDigit(text.charAt(at))) {
            at++;
        }
        return at;
    }

    /** Where the number that starts here ends. It may have decimals, after a point or a comma. */
    static int end(String text, int from) {
        int at = digitsEnd(text, from);
        boolean decimals = at + 1 < text.length()
                && (text.charAt(at) == '.' || text.charAt(at) == ',')
                && isDigit(text.charAt(at + 1));
        return decimals ? digitsEnd(text, at + 1) : at;
    }

    /** The whole number that starts here. */
    static long whole(String text, int from) {
        int to = digitsEnd(text, from);
        if (to == from || to - from > MOST_DIGITS) {
            return -1;
        }
        long value = 0;
        for (int at = from; at < to; at++) {
            value = 10 * value + (text.charAt(at) - '0');
        }
        return Math.max(-1, value);
    }

    /** The number that starts here, times a unit. It is exact, as a double would not be for a date in nanoseconds. */
    static long scaled(String text, int from, long unit) {
        int point = digitsEnd(text, from);
        int to = end(text, from);
        long value = point == from && to > from ? 0 : whole(text, from);
        if (value < 0 || value >= Long.MAX_VALUE / unit) {
            return -1;
        }
        value *= unit;
        long place = unit;
        for (int at = point + 1; at < to; at++) {
            place /= 10;
            value += place * (text.charAt(at) - '0');
        }
        return value;
    }
}

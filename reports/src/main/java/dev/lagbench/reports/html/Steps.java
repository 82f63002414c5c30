package dev.lagbench.reports.html;

import java.util.regex.Pattern;

/**
 * Numbers as short text, which {@code unpack} in stretch.js reads. Each is its difference from the one before, as a
 * Base64 VLQ: the sign in the lowest bit, then five bits to a digit from the lowest, with 32 added where more follow.
 * A run of zeros is its length between tildes.
 */
final class Steps {
    private static final String DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

    private static final Pattern ZEROS = Pattern.compile("A{5,}");

    private final StringBuilder text = new StringBuilder();
    private long last;

    void add(long value) {
        long rest = (Math.abs(value - last) << 1) | (value < last ? 1 : 0);
        last = value;
        do {
            int digit = (int) (rest & 31);
            rest >>>= 5;
            text.append(DIGITS.charAt(rest == 0 ? digit : digit + 32));
        } while (rest != 0);
    }

    String all() {
        return ZEROS.matcher(text).replaceAll(run -> "~" + run.group().length() + "~");
    }
}

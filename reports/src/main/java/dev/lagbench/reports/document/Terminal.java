package dev.lagbench.reports.document;

import java.util.Locale;
import java.util.regex.Pattern;

/** Makes text safe to print. */
public final class Terminal {
    /** The columns that output keeps within. */
    public static final int PAGE_WIDTH = 100;
    /** Controls, line separators, lone surrogates, marks that reverse the text after them, and two that XML forbids. */
    private static final Pattern UNSAFE =
            Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}\\x{202a}-\\x{202e}\\x{2066}-\\x{2069}\\x{fffe}\\x{ffff}]");

    private Terminal() {}

    /** The text on one line, with whatever a terminal would act on spelled out, as in {@code <U+001B>}. */
    public static String safe(String text) {
        if (isPrintableAscii(text)) {
            return text;
        }
        return UNSAFE.matcher(text)
                .replaceAll(found -> String.format(
                        Locale.ROOT, "<U+%04X>", (int) found.group().charAt(0)));
    }

    /** Nearly all text is, and a page has thousands of pieces, for which the pattern is slow. */
    private static boolean isPrintableAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < ' ' || text.charAt(i) > '~') {
                return false;
            }
        }
        return true;
    }

    /** How many columns the text takes: East Asian scripts and emoji take two a character, and accents none. */
    public static int width(String text) {
        int width = 0;
        for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
            int c = text.codePointAt(i);
            boolean wide = (c >= 0x2e80 && c <= 0xd7a3) || (c >= 0xff01 && c <= 0xff60) || c >= 0x1f300;
            width += wide ? 2 : Character.getType(c) == Character.NON_SPACING_MARK ? 0 : 1;
        }
        return width;
    }
}

package dev.lagbench.reports;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Turns a scenario's name into a folder's: letters and digits of any script, in lower case, with dashes between. */
public final class Slug {
    /** At four bytes each, this many characters and a suffix stay within the usual 255 bytes. */
    private static final int LONGEST = 56;

    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}\\p{M}]*");
    private static final Pattern WINDOWS_DEVICE = Pattern.compile("con|prn|aux|nul|com\\d|lpt\\d");

    private Slug() {}

    public static String of(String name) {
        String normal = Normalizer.normalize(name, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
        String slug = words(normal);
        if (!systemCanName(slug)) {
            return marked(words(slug.replaceAll("\\P{ASCII}", " ")), normal);
        }
        boolean usable = !slug.isEmpty()
                && slug.codePointCount(0, slug.length()) <= LONGEST
                && !WINDOWS_DEVICE.matcher(slug).matches();
        return usable ? slug : marked(slug, normal);
    }

    private static String words(String text) {
        return WORD.matcher(text).results().map(word -> word.group()).collect(Collectors.joining("-"));
    }

    /** Where part of a name is lost, a checksum keeps it apart from others. */
    private static String marked(String slug, String name) {
        int kept = slug.offsetByCodePoints(0, Math.min(LONGEST, slug.codePointCount(0, slug.length())));
        return words(
                (slug.isEmpty() ? "scenario" : slug.substring(0, kept)) + " " + Integer.toHexString(name.hashCode()));
    }

    /** Under the C locale, as in many containers, Java can name only ASCII files. */
    private static boolean systemCanName(String slug) {
        try {
            return Path.of(slug).toString().equals(slug);
        } catch (InvalidPathException e) {
            return false;
        }
    }
}

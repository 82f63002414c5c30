package dev.lagbench.scenarios.recordings;

import dev.lagbench.settings.Nanos;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the amounts and times in a table's cells, and refuses those that could mean two things. */
final class CellParser {
    static final Pattern EXPONENT = Pattern.compile("(\\d{1,20}([.,]\\d{1,30})?)[eE][-+]?\\d{1,2}");
    private static final Pattern GROUPED =
            Pattern.compile("\\d{1,3}((,\\d{3}){1,6}\\.\\d+|(\\.\\d{3}){1,6},\\d+|( \\d{3}){1,6}([.,]\\d+)?)");
    /** Seconds since 1970 lie between these from 2001 to 2065, and no time from a recording's start does. */
    private static final long LEAST_EPOCH = 1_000_000_000L;

    private static final long MOST_EPOCH = 3 * LEAST_EPOCH;

    private final RecordingLines lines;
    private final boolean decimalCommas;
    private boolean sawComma;
    private boolean sawGroupLikePoint;
    private final TimestampParser timestamps;

    /** Where semicolons part the cells, a comma is a decimal mark. */
    CellParser(RecordingLines lines, char separator) {
        this.lines = lines;
        timestamps = new TimestampParser(lines);
        this.decimalCommas = separator == ';';
    }

    /**
     * A cell in nanoseconds.
     *
     * @param unit that of a bare number, or 0 if none is known
     * @param key the setting that would give it
     */
    long amount(String cell, long unit, String key) {
        String text = cell.startsWith("+") ? cell.substring(1) : cell;
        int end = NumberScanner.end(text, 0);
        if (end < text.length() && GROUPED.matcher(text).matches()) {
            // Only the last mark is a decimal one.
            return amount(text.replaceAll(" |[.,](?=.*[.,])", "").replace(',', '.'), unit, key);
        }
        long scale = unit;
        if (end < text.length() && EXPONENT.matcher(text).matches()) {
            text = new BigDecimal(text.replace(',', '.')).toPlainString();
        } else if (end < text.length() || end == 0) {
            scale = TableHeader.UNITS.getOrDefault(text.substring(end).strip().toLowerCase(Locale.ROOT), -1L);
        }
        if (scale == 0) {
            throw lines.bad(
                    "'" + RecordingLines.excerpt(cell) + "' has no unit; put it in the header, as in rtt_ms or time_s,"
                            + " or give '" + key + "' as s, ms, us or ns");
        }
        long nanos = scale < 0 ? -1 : NumberScanner.scaled(text, 0, scale);
        if (nanos < 0) {
            throw lines.bad("cannot read '" + RecordingLines.excerpt(cell)
                    + "'; write a number with no thousands separator," + " or a date as 2024-01-31 12:00:00.5");
        }
        checkMark(cell, end);
        return nanos;
    }

    private void checkMark(String cell, int end) {
        int mark = NumberScanner.digitsEnd(cell, 0);
        if (mark >= end) {
            return;
        }
        boolean comma = cell.charAt(mark) == ',';
        boolean groupLike = end - mark == 4 && mark <= 3 && cell.charAt(0) != '0';
        sawComma |= comma && (decimalCommas || !groupLike);
        sawGroupLikePoint |= !comma && groupLike;
        if (sawComma ? sawGroupLikePoint : comma) {
            throw lines.bad("'" + cell + "' may have decimals or thousands; write decimals with a point throughout,"
                    + " and thousands with no separator");
        }
    }

    /** A date, a time of day or a number, in nanoseconds from any moment that stays the same. */
    long time(String cell, long unit) {
        Matcher parts = NumberScanner.end(cell, 0) < cell.length() ? TimestampParser.inCell(cell) : null;
        if (parts != null) {
            return timestamps.nanos(parts);
        }
        return amount(cell, unit > 0 ? unit : epochUnit(NumberScanner.whole(cell, 0)), "time_unit");
    }

    private static long epochUnit(long number) {
        for (long unit = Nanos.SECOND; unit > 0; unit /= 1000) {
            long seconds = number / (Nanos.SECOND / unit);
            if (seconds >= LEAST_EPOCH && seconds < MOST_EPOCH) {
                return unit;
            }
        }
        return 0;
    }

    /** The Unix time that starts a line, bare or in brackets, in nanoseconds, or -1. */
    static long epochAtStart(String line) {
        int from = line.startsWith("[") ? 1 : 0;
        long unit = epochUnit(NumberScanner.whole(line, from));
        return unit > 0 && line.indexOf(' ') > 0 ? NumberScanner.scaled(line, from, unit) : -1;
    }
}

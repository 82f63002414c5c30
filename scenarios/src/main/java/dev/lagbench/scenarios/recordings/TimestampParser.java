package dev.lagbench.scenarios.recordings;

import dev.lagbench.settings.Nanos;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates and times of day in local spellings. Only the time between samples matters, so a date is parsed only when
 * it changes, and 01/02 is read in the order that makes it the neighbour of the date before.
 */
final class TimestampParser {
    private static final String AFTER_DATE = "(?<![\\d:+])(?<hour>\\d\\d?)%1$s(?<minute>\\d\\d)"
            + "(?:%1$s(?<second>\\d\\d(?:[.,]\\d+)?))%2$s(?!:?\\p{XDigit}*:|\\d)"
            + "(?:\\h?(?<half>(?i:[ap]\\.?\\h?m\\b\\.?)))?(?:\\h?(?:Z|[A-Z]{2,3}[TC])(?![A-Za-z]))?"
            + "(?:\\h?(?<offset>[-+]\\d\\d(?::?\\d\\d)?)(?![\\d.]))?";
    /** tcping alone writes colons in a date. */
    private static final String DATE = "(?<date>\\d{4}:\\d\\d:\\d\\d |[^:=]{0,40}?)";

    private static final List<Pattern> CELLS = List.of(
            Pattern.compile(DATE + AFTER_DATE.formatted(":", "?") + "(?: \\d{4})?"),
            Pattern.compile("(?<date>[^:=]{6,40}?\\s)" + AFTER_DATE.formatted("\\.", "")));
    /** A colon may follow the time at the start of a line. */
    private static final Pattern STAMP = Pattern.compile("[\\[(]?" + DATE
            + AFTER_DATE.formatted(":", "").replace("(?!:?\\p{XDigit}*:|\\d)", "(?!:?\\p{XDigit}|::)")
            + "(?: \\d{4}\\b(?! bytes))?[\\])]?[\\s:|,;>-]*");

    private static final Pattern HALF = Pattern.compile("(午前|上午|오전)|午後|下午|오후");
    private static final List<String> ORDERS =
            List.of("uuuu M d", "d M uuuu", "M d uuuu", "d M uu", "M d uu", "uu M d", "uuuuMMdd", "d M", "M d");
    private static final List<String> NAMED_MONTHS =
            List.of("[EEEE ][EEE ]d [MMMM][MMM][ uuuu]", "[EEEE ][EEE ][MMMM][MMM] d[ uuuu]", "d MMM uu", "uuuu MMM d");
    private static final int MOST_DAYS = 100_000;

    private final RecordingLines lines;
    private final Map<String, Long> days = new HashMap<>();
    private String lastDate = "";
    private long day = MOST_DAYS / 2;
    private long lastTime = -1;

    TimestampParser(RecordingLines lines) {
        this.lines = lines;
    }

    /** The parts of a cell that is a time of day, or null. With no date, 15:00 could be minutes and seconds. */
    static @Nullable Matcher inCell(String cell) {
        for (Pattern pattern : CELLS) {
            Matcher time = pattern.matcher(cell);
            if (time.matches()
                    && (time.group("second") != null || !time.group("date").isEmpty())) {
                return time;
            }
        }
        return null;
    }

    /** The parts of the time at the start of a line, or null. */
    static @Nullable Matcher atStart(String line) {
        int colon = line.indexOf(':');
        if (colon < 1 || NumberScanner.digitsEnd(line, colon + 1) != colon + 3) {
            return null;
        }
        Matcher time = STAMP.matcher(line);
        return time.lookingAt() ? time : null;
    }

    /** Nanoseconds from a moment that stays the same. */
    long nanos(Matcher parts) {
        try {
            String date = parts.group("date");
            int hour = Integer.parseInt(parts.group("hour"));
            Matcher half = HALF.matcher(date);
            if (parts.group("half") != null) {
                hour = hour % 12 + (Character.toLowerCase(parts.group("half").charAt(0)) == 'p' ? 12 : 0);
            } else if (half.find()) {
                hour = hour % 12 + (half.group(1) == null ? 12 : 0);
                date = half.replaceAll("");
            }
            long time =
                    LocalTime.of(hour, Integer.parseInt(parts.group("minute"))).toNanoOfDay()
                            + (parts.group("second") == null
                                    ? 0
                                    : NumberScanner.scaled(parts.group("second"), 0, Nanos.SECOND));
            advance(date, time);
            String offset = parts.group("offset");
            return day * Nanos.DAY
                    + time
                    - (offset == null ? 0 : ZoneOffset.of(offset).getTotalSeconds()) * Nanos.SECOND;
        } catch (DateTimeException bad) {
            throw lines.bad("there is no such date or time");
        }
    }

    private void advance(String date, long time) {
        long midnights = lastTime < 0 ? 0 : Math.round((double) (lastTime - time) / Nanos.DAY);
        if (date.isEmpty()) {
            day += midnights;
        } else if (!date.equals(lastDate)) {
            Long known = days.get(date);
            day = known != null ? known : day + (lastDate.isEmpty() ? 0 : daysSinceLast(date, midnights));
            days.put(date, day);
            lastDate = date;
        }
        lastTime = time;
        if (day < 1 || day > MOST_DAYS) {
            throw lines.bad("the date is too far from the others");
        }
    }

    private long daysSinceLast(String date, long midnights) {
        String from = words(lastDate);
        String to = words(date);
        Set<Long> steps =
                new TreeSet<>(Comparator.<Long>comparingLong(Math::abs).thenComparing(step -> step));
        for (String order : to.chars().anyMatch(Character::isLetter) ? NAMED_MONTHS : ORDERS) {
            DateTimeFormatter format = new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(order)
                    .parseDefaulting(ChronoField.YEAR, 2001)
                    .toFormatter(Locale.ENGLISH)
                    .withResolverStyle(ResolverStyle.STRICT);
            step(from, to, format).ifPresent(steps::add);
        }
        if (from.equals(to)) {
            return 0;
        }
        if (steps.size() == 1 || steps.stream().anyMatch(step -> Math.abs(step) <= 1)) {
            return steps.iterator().next();
        }
        if (steps.isEmpty() && midnights != 0) {
            lines.note("The dates' spelling is not known, so each new date is taken to be the next day.");
            return midnights;
        }
        throw lines.bad("cannot tell how many days lie between '" + lastDate.strip() + "' and '" + date.strip()
                + "'; write dates as 2024-01-31, or give the time between samples as 'interval'");
    }

    private static Optional<Long> step(String from, String to, DateTimeFormatter format) {
        try {
            return Optional.of(LocalDate.parse(to, format).toEpochDay()
                    - LocalDate.parse(from, format).toEpochDay());
        } catch (DateTimeException otherSpelling) {
            return Optional.empty();
        }
    }

    private static String words(String date) {
        return date.replaceAll("(?<=\\d)T$|[^A-Za-z\\d]+", " ").strip();
    }
}

package dev.lagbench.scenarios.recordings;

import dev.lagbench.settings.Nanos;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The header of a table: how its cells are parted, and what each column is.
 *
 * @param separator a space stands for any run of spaces and tabs
 */
record TableHeader(char separator, List<String> names) {
    static final Map<String, Long> UNITS = Map.ofEntries(
            Map.entry("ns", 1L),
            Map.entry("nanoseconds", 1L),
            Map.entry("us", 1000L),
            Map.entry("µs", 1000L),
            Map.entry("μs", 1000L),
            Map.entry("usec", 1000L),
            Map.entry("microseconds", 1000L),
            Map.entry("ms", Nanos.MILLI),
            Map.entry("msec", Nanos.MILLI),
            Map.entry("millis", Nanos.MILLI),
            Map.entry("milliseconds", Nanos.MILLI),
            Map.entry("s", Nanos.SECOND),
            Map.entry("sec", Nanos.SECOND),
            Map.entry("secs", Nanos.SECOND),
            Map.entry("seconds", Nanos.SECOND));

    /** In order of preference. */
    private static final List<Pattern> DELAYS =
            List.of(Pattern.compile("rtt|round ?trip"), Pattern.compile("\\b(ping|latency|delay|lag|owd|one ?way)\\b"));

    private static final Pattern NOT_DELAY =
            Pattern.compile("\\b(jitter|var|sd|std|stddev|id|seq|number|count|loss|lost)\\b");
    private static final Pattern ONE_WAY = Pattern.compile("\\b(owd|one ?way)\\b");
    private static final Pattern TIME = Pattern.compile("\\b(time|timestamp|datetime|ts|t|elapsed|epoch)\\b");
    private static final Pattern DATE = Pattern.compile("^date$");
    private static final Pattern SEQUENCE = Pattern.compile("\\b(seq|seqno|sequence)\\b");
    private static final Pattern LOST = Pattern.compile("^(is )?(lost|loss|dropped|timeout|timed out)$");
    private static final Pattern WORD_BREAK = Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})|[^\\p{L}\\d]+");
    private static final Pattern LONE_UNIT = Pattern.compile("\\s+(?=[(\\[])");

    /** The header that a line is, if it names a column of delays. */
    static Optional<TableHeader> of(String line, String column) {
        String text = line.startsWith("#") ? line.substring(1) : line;
        char separator = ' ';
        for (char each : new char[] {'\t', ';', ',', '|'}) {
            if (split(text, each).size() > 1) {
                separator = each;
                break;
            }
        }
        TableHeader header = new TableHeader(
                separator, split(separator == ' ' ? LONE_UNIT.matcher(text).replaceAll("") : text, separator));
        return header.delays(column).isEmpty() ? Optional.empty() : Optional.of(header);
    }

    static List<String> split(String line, char separator) {
        List<String> cells = new ArrayList<>();
        boolean quoted = false;
        int from = 0;
        for (int at = 0; at <= line.length(); at++) {
            char letter = at < line.length() ? line.charAt(at) : separator;
            quoted = at < line.length() && quoted != (letter == '"');
            if (!quoted && (letter == separator || (separator == ' ' && letter == '\t'))) {
                if (separator != ' ' || at > from) {
                    cells.add(line.substring(from, at)
                            .replace('"', ' ')
                            .replace('\u00a0', ' ')
                            .strip());
                }
                from = at + 1;
            }
        }
        return cells;
    }

    /** A name as words in lower case: "rttMs" and "RTT (ms)" are both "rtt ms". */
    private static String words(String name) {
        return WORD_BREAK.matcher(name).replaceAll(" ").strip().toLowerCase(Locale.ROOT);
    }

    private List<Integer> matching(Pattern pattern) {
        return IntStream.range(0, names.size())
                .filter(i -> pattern.matcher(words(names.get(i))).find())
                .boxed()
                .toList();
    }

    /** The columns that may hold the delays: the one that the user named, or else by their names. */
    List<Integer> delays(String column) {
        if (!column.isEmpty()) {
            return matching(Pattern.compile("^" + Pattern.quote(words(column)) + "$"));
        }
        List<Integer> others = matching(NOT_DELAY);
        return DELAYS.stream()
                .map(name ->
                        matching(name).stream().filter(i -> !others.contains(i)).toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    /** The first column of times, or -1. */
    int time(int delay) {
        List<Integer> delays = delays("");
        return Stream.concat(matching(TIME).stream(), matching(DATE).stream())
                .filter(i -> i != delay && !delays.contains(i))
                .findFirst()
                .orElse(-1);
    }

    int sequence() {
        return matching(SEQUENCE).stream().findFirst().orElse(-1);
    }

    int lost() {
        return matching(LOST).stream().findFirst().orElse(-1);
    }

    boolean isOneWay(int column) {
        return matching(ONE_WAY).contains(column);
    }

    /** The unit that a column's name gives, in nanoseconds, or else the fallback. */
    long unit(int column, long fallback) {
        return Arrays.stream(words(names.get(column)).split(" "))
                .filter(UNITS::containsKey)
                .map(word -> UNITS.getOrDefault(word, fallback))
                .findFirst()
                .orElse(fallback);
    }
}

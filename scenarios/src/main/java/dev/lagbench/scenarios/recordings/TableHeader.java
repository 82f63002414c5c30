package dev.lagbench.scenarios.recordings;

import dev.lagbench.settings.Nanos;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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
            Map.entry("мс", Nanos.MILLI),
            Map.entry("毫秒", Nanos.MILLI),
            Map.entry("msec", Nanos.MILLI),
            Map.entry("millis", Nanos.MILLI),
            Map.entry("milliseconds", Nanos.MILLI),
            Map.entry("s", Nanos.SECOND),
            Map.entry("sec", Nanos.SECOND),
            Map.entry("secs", Nanos.SECOND),
            Map.entry("seconds", Nanos.SECOND));

    /** In order of preference. */
    private static final List<Pattern> DELAYS = List.of(
            Pattern.compile("rtt|round ?trip|resp(onse)? ?time"),
            named("ping|pingtime|latency|delay|lag|owd|one ?way|latenz|antwortzeit|laufzeit|latence|lat[eê]ncia"
                    + "|latenza|opóźnienie|задержка|пинг|延迟|遅延|지연"));

    private static final Pattern NOT_DELAY = Pattern.compile(
            "\\b(jitter|var|sd|std|stddev|id|seq|number|count|loss|lost|status|success|ok|timestamp)\\b");
    private static final Pattern ONE_WAY = Pattern.compile("\\b(owd|one ?way)\\b");
    private static final Pattern TIME =
            named("time|timestamp|datetime|ts|t|elapsed|epoch|zeit|temps|tiempo|tempo|czas|время|时间|時間");
    private static final Pattern DATE = Pattern.compile("^date$");
    private static final Pattern SEQUENCE = Pattern.compile("\\b(seq|seqno|sequence)\\b");
    private static final Pattern LOST =
            named("lost|(packet|pkt)?loss|drop(s|ped)?|^(is )?(timeout|timed out)$|^pl|(paket)?verlust|verloren"
                    + "|pertes?|p[eé]rdidas?|perda|потери|丢包率?");
    private static final Pattern PERCENT = named("pct|perc|percent|percentage|prozent");
    private static final Pattern SUCCESS =
            named("success|successful|succeeded|ok|received|replied|reachable|alive|erfolg");
    private static final Pattern STATUS =
            named("status|statuscode|result|outcome|^error$|ergebnis|statut|estado|статус");
    private static final Pattern HOST = Pattern.compile(
            "^(remote |target |dest |server )?(host|hostname|target|destination|dest|dst|server|address|addr|ip"
                    + "|endpoint|peer|region|hop|player|client|ziel|hôte|cible|serveur|destino|servidor|хост|сервер)( name| id| ip| address)?$");
    private static final Pattern WORD_BREAK = Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})|[^\\p{L}\\d]+");
    private static final Pattern LONE_UNIT = Pattern.compile("(?<!\\s)\\s++(?=[(\\[])");

    private static Pattern named(String words) {
        return Pattern.compile("(?<![^ ])(" + words + ")(?![^ ])");
    }

    /** A line's cells, parted by the first separator that it has. */
    static TableHeader of(String line) {
        String text = line.startsWith("#") ? line.substring(1) : line;
        for (char separator : new char[] {'\t', ';', ',', '|'}) {
            List<String> cells = text.indexOf(separator) < 0 ? List.of() : CsvSplitter.split(text, separator);
            if (cells.size() > 1) {
                return new TableHeader(separator, cells);
            }
        }
        return new TableHeader(' ', CsvSplitter.split(LONE_UNIT.matcher(text).replaceAll(""), ' '));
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
        if (isPowerShell()) {
            return matching(Pattern.compile("^(latency|roundtrip time|response time)$"));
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
                .filter(i -> i != delay && !delays.contains(i) && !isSetting(i))
                .findFirst()
                .orElse(-1);
    }

    int sequence() {
        return matching(SEQUENCE).stream().findFirst().orElse(-1);
    }

    int lost() {
        return matching(LOST).stream()
                .filter(i -> !words(names.get(i)).contains("frame") && !isSetting(i))
                .min(Comparator.comparing(i -> !isPercent(i)))
                .orElse(-1);
    }

    int status() {
        return Stream.concat(matching(STATUS).stream(), matching(SUCCESS).stream())
                .filter(i -> !words(names.get(i)).matches(".*\\b(bytes|packets|time|at|rate|count)\\b.*"))
                .findFirst()
                .orElse(-1);
    }

    boolean isSuccess(int column) {
        return matching(SUCCESS).contains(column);
    }

    boolean isFlag(int column) {
        return words(names.get(column)).matches("(is )?(lost|loss|dropped|timeout|timed out)");
    }

    boolean isPercent(int column) {
        return names.get(column).contains("%") || matching(PERCENT).contains(column);
    }

    List<Integer> hosts() {
        return matching(HOST);
    }

    /** What Test-Connection and .NET's Ping export. Their delays are in milliseconds. */
    /** These columns of Windows PowerShell say how the ping was sent, whatever their names suggest. */
    private boolean isSetting(int column) {
        return isPowerShell() && names.get(column).matches(".*TimeToLive|Timeout|TimeStamp.*|TimestampRoute");
    }

    boolean isPowerShell() {
        return (names.contains("Status") && (names.contains("Latency") || names.contains("RoundtripTime")))
                || (names.contains("StatusCode") && names.contains("ResponseTime"));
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

package dev.lagbench.scenarios.recordings;

import dev.lagbench.link.config.SampleChoice;
import dev.lagbench.link.config.SampleChoice.Unclear;
import dev.lagbench.link.trace.RecordedDelays;
import dev.lagbench.link.trace.Recording;
import dev.lagbench.link.trace.TraceFile;
import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Nanos;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the ping of Windows, and tcping: a line for each ping, with no sequence numbers. Replies are known by their
 * shape, so language and code page do not matter. A line that may be a loss or prose is settled by the summary.
 */
final class WindowsPing {
    private static final Pattern COUNTS =
            Pattern.compile("=\\s*(\\d{1,9})[^=\\d]{1,60}=\\s*(\\d{1,9})[^=\\d]{1,60}=\\s*(\\d{1,9})");
    private static final Pattern TCP_COUNTS =
            Pattern.compile("^(\\d{1,9}) (?:successful, (\\d{1,9}) failed|probes transmitted.*?(\\d{1,9}) received)");
    private static final Pattern ADDRESS = Pattern.compile(
            "(?<![\\w.:])(?:\\d{1,3}(?:\\.\\d{1,3}){3}|\\p{XDigit}{0,4}(?::\\p{XDigit}{0,4}){1,6}:\\p{XDigit}{1,4})");
    private static final Pattern SIZE = Pattern.compile("\\s\\d{1,5}\\s");
    /** The groups are the host and, for a reply, the time. */
    private static final List<Pattern> TCP_PROBES = List.of(
            Pattern.compile("Probing (\\S+):\\d+/tcp - (?:Port is open.*?time=([\\d.,]+) ?ms|(?!Port is open))"),
            Pattern.compile("(?:No r|R)eply from (\\S+) .{0,80}TCP_conn=\\d+(?: time=([\\d.,]+) ?ms)?"));

    /** Letters beyond ASCII are wildcards where they can be, since a short file's code page is a guess. */
    private static final Pattern LOSS = Pattern.compile("(?iu)(?:Request timed out|General failure|PING: .*"
            + "|Destination \\w+ unreachable|Hardware error|No resources|Zeit.{1,2}berschreitung der Anforderung"
            + "|Allgemeiner Fehler|D.{1,2}lai d.{1,3}attente de la demande d.{1,2}pass.{1,2}|Richiesta scaduta"
            + "|Tiempo de espera agotado para esta solicitud|Esgotado o tempo limite do pedido|Time-out bij opdracht"
            + "|Up.{1,2}yn.{2,4} limit czasu .{2,4}dania|Превышен интервал ожидания для запроса|Общий сбой"
            + "|请求超时|要求等候逾時|要求がタイムアウトしました|요청 시간이 만료되었습니다)[.。]?");
    /** What follows a router's address when it says that the host cannot be reached. */
    private static final Pattern REFUSAL = Pattern.compile("[^\\d:]{0,30}: [^\\d=:]{5,80}[^\\w\\s?!:]");
    /** Windows ends each of its messages with a full stop. */
    private static final Pattern MESSAGE =
            Pattern.compile("[^\\d=#>]{3,80}[^\\p{ASCII}&&\\P{IsCyrillic}]|[^\\d=#>]{3,80}[^.]\\.");

    private static final int MOST_LOSS_WORDS = 5;
    private static final long UNCLEAR = -9;

    private final Set<String> lossWords = new HashSet<>();
    private final RecordingLines lines;
    private final Unclear unclear;
    private final Hosts hosts;
    private final TimestampParser timestamps;
    private final boolean tcp;
    private final boolean timed;
    private final LongColumn roundTrips = new LongColumn();
    private final LongColumn stamps = new LongColumn();
    private @Nullable Matcher stamp;
    private long epochStamp;
    private @Nullable BadValue question;
    private boolean english;
    private boolean mixed;
    private boolean anyLost;
    private String lastHost = "";
    private boolean wanted = true;
    private boolean pinging;
    private boolean counted;
    private int base;
    private int lastBase;
    private String replyStart = "\n";

    private WindowsPing(RecordingLines lines, boolean tcp, boolean timed, SampleChoice choice) {
        this.lines = lines;
        this.tcp = tcp;
        this.timed = timed;
        unclear = choice.unclear();
        hosts = new Hosts(choice.host());
        timestamps = new TimestampParser(lines);
    }

    static boolean recognisesTcp(String head) {
        return TCP_PROBES.stream().anyMatch(probe -> probe.matcher(head).find());
    }

    static boolean recognises(String head) {
        return head.contains(" bytes of data:")
                || (head.lines()
                                .map(String::strip)
                                .anyMatch(line -> timeAt(line) >= 0
                                        || (line.contains("%")
                                                && COUNTS.matcher(line).find()))
                        && ADDRESS.matcher(head).find());
    }

    static Recording read(RecordingLines lines, boolean tcp, TraceFile.Hints hints, SampleChoice choice)
            throws IOException {
        WindowsPing ping = new WindowsPing(lines, tcp, hints.intervalNanos() == 0, choice);
        for (String line = lines.next(); line != null; line = lines.next()) {
            ping.take(ping.unstamped(line));
        }
        ping.hosts.requireOne();
        if (ping.mixed && ping.anyLost && !ping.hosts.takesAll()) {
            throw new BadValue(
                    "the hosts' lines are mixed, and a timeout does not name its host; ping one host at a time");
        }
        ping.settle(0, ping.unclear);
        if (ping.stamps.size() > 1 && ping.stamps.size() == ping.roundTrips.size()) {
            lines.note("The times at the start of the lines are used.");
            return Probes.timed(ping.sendTimes(), ping.roundTrips, null, false, lines);
        }
        if (ping.stamps.size() > 1) {
            throw new BadValue(
                    "only some pings have a time at the start of their line; give 'interval' to ignore them");
        }
        // Windows has no option for the interval.
        RecordedDelays delays = Probes.ofPings(ping.roundTrips, tcp ? 0 : Nanos.SECOND, hints, lines);
        if (delays.received() < delays.sent()) {
            lines.note("A lost ping lasts one interval here. The program waits some seconds for each unless -w is"
                    + " given, so the real outages may have been longer.");
        }
        return delays;
    }

    private String unstamped(String line) {
        epochStamp = CellParser.epochAtStart(line);
        stamp = epochStamp < 0 ? TimestampParser.atStart(line) : null;
        return epochStamp >= 0
                ? line.substring(line.indexOf(' ') + 1)
                : stamp == null ? line : line.substring(stamp.end());
    }

    /** A timeout is printed when the wait ends, but the ping left one interval after the line before. */
    private LongColumn sendTimes() {
        LongColumn steps = new LongColumn();
        for (int i = 1; i < stamps.size(); i++) {
            if (roundTrips.get(i) >= 0) {
                steps.add(Math.max(0, stamps.get(i) - stamps.get(i - 1)));
            }
        }
        long interval = steps.size() == 0 ? Nanos.SECOND : steps.median();
        for (int i = stamps.size() - 1; i > 0; i--) {
            if (roundTrips.get(i) < 0 && stamps.get(i) - stamps.get(i - 1) > interval) {
                stamps.set(i, stamps.get(i - 1) + interval);
            }
        }
        return stamps;
    }

    private void take(String line) {
        if (tcp) {
            takeTcp(line);
            return;
        }
        int timeAt = timeAt(line);
        if (timeAt >= 0) {
            if (!line.startsWith(replyStart)) {
                Matcher address = ADDRESS.matcher(line);
                if (address.find()) {
                    replyStart = line.substring(0, Math.min(line.length(), address.end() + 1));
                    mixed |= !lastHost.isEmpty() && !lastHost.equals(address.group());
                    lastHost = address.group();
                    hosts.add(address.group());
                    wanted = hosts.wants(address.group());
                }
                english = line.contains("Reply from");
            }
            add(line.charAt(timeAt) == '<' ? 0 : millis(line, timeAt + 1));
        } else if (LOSS.matcher(line).matches() || isRefusal(line)) {
            loss(line);
        } else {
            other(line);
        }
    }

    private static boolean isRefusal(String line) {
        Matcher address = ADDRESS.matcher(line);
        return address.find() && REFUSAL.matcher(line.substring(address.end())).matches();
    }

    private void takeTcp(String line) {
        for (Pattern pattern : TCP_PROBES) {
            Matcher probe = pattern.matcher(line);
            if (probe.find()) {
                hosts.add(probe.group(1));
                wanted = hosts.wants(probe.group(1));
                add(probe.group(2) == null ? RecordedDelays.LOST : millis(probe.group(2), 0));
                return;
            }
        }
        Matcher counts = TCP_COUNTS.matcher(line);
        if (!counts.find()) {
            lines.skip("neither a reply nor a loss");
        } else if (counts.group(2) == null) {
            summary(number(counts, 1), number(counts, 1) - number(counts, 3));
        } else {
            summary(number(counts, 1) + number(counts, 2), number(counts, 2));
        }
    }

    private static long number(Matcher counts, int group) {
        return Long.parseLong(counts.group(group));
    }

    private long millis(String text, int from) {
        return Probes.checked(NumberScanner.scaled(text, from, Nanos.MILLI), lines);
    }

    private void add(long roundTrip) {
        pinging = true;
        counted = false;
        anyLost |= roundTrip < 0;
        if (wanted) {
            roundTrips.add(roundTrip);
            if (timed && (stamp != null || epochStamp >= 0)) {
                stamps.add(stamp == null ? epochStamp : timestamps.nanos(stamp));
            }
        }
    }

    private void loss(String line) {
        add(RecordedDelays.LOST);
        if (wanted && lossWords.size() < MOST_LOSS_WORDS && lossWords.add(line)) {
            lines.note("Taken as a loss: '" + RecordingLines.excerpt(line) + "'");
        }
    }

    private void other(String line) {
        Matcher counts = COUNTS.matcher(line);
        boolean heading = isHeading(line);
        if (counts.find()) {
            counts(counts);
        } else if (heading && ADDRESS.matcher(line).find()) {
            heading(line);
        } else if (pinging && !english && MESSAGE.matcher(line).matches()) {
            doubt();
        } else if (line.endsWith("-Break")) {
            // Control-Break prints a summary and goes on.
            base = lastBase;
            pinging = true;
        } else if (!(counted && (heading || line.contains("%")))) {
            lines.skip("neither a reply nor a loss");
        }
    }

    private void summary(long sent, long lost) {
        if (!wanted) {
            return;
        }
        long shown = (long) roundTrips.size() - base;
        long doubtful = roundTrips.count(base, UNCLEAR);
        settle(base, sent == shown ? Unclear.LOST : sent == shown - doubtful ? Unclear.SKIP : unclear);
        shown = (long) roundTrips.size() - base;
        long shownLost = roundTrips.count(base, RecordedDelays.LOST);
        if (sent != shown || lost > shownLost) {
            String both = "summary counts " + sent + " pings and " + lost + " lost, but its lines show " + shown
                    + " and " + shownLost;
            // Control-C can count a ping that has no line yet.
            if ((lost > shownLost + 1 || (sent > shown + 1 && shownLost > 0)) && unclear == Unclear.ASK) {
                hosts.requireOne();
                throw lines.bad("the log's " + both + "; use the whole log, or give 'unclear' as skip to read only"
                        + " these lines");
            }
            lines.note("Its " + both + ". The lines are used.");
        } else if (lost < shownLost) {
            lines.note("Its summary counts " + lost + " lost, not " + shownLost
                    + ", since Windows counts a router's \"unreachable\" as received.");
        }
        lastBase = base;
        base = roundTrips.size();
    }

    private void settle(int from, Unclear as) {
        int doubtful = roundTrips.count(from, UNCLEAR);
        if (doubtful == 0) {
            return;
        }
        if (as == Unclear.ASK && question != null) {
            throw question;
        }
        lines.note("Lines in unknown words are " + (as == Unclear.LOST ? "taken as losses." : "left out."));
        if (as == Unclear.LOST) {
            roundTrips.replace(from, UNCLEAR, RecordedDelays.LOST);
        } else {
            roundTrips.remove(from, UNCLEAR, stamps);
        }
    }

    /** Where the sign before a reply's time is: the last before the TTL, or under IPv6, which has none, the only one. */
    private static int timeAt(String line) {
        int ttl = line.lastIndexOf("TTL=");
        int before = ttl >= 0 ? ttl : line.length();
        int sign = Math.max(line.lastIndexOf('=', before), line.lastIndexOf('<', before));
        int end = NumberScanner.digitsEnd(line, sign + 1);
        if (sign < 0 || end == sign + 1 || line.lastIndexOf(':', sign) < 0) {
            return -1;
        }
        String unit = line.substring(end, before).strip();
        boolean millis = unit.startsWith("m") || (!unit.isEmpty() && unit.charAt(0) > 127);
        return millis && unit.length() <= 8 && (ttl >= 0 || line.lastIndexOf('=', sign - 1) < 0) ? sign : -1;
    }

    /** Of the two headings, the one that starts a ping gives its size. */
    private void heading(String line) {
        if (SIZE.matcher(line).find()) {
            base = roundTrips.size();
            wanted = hosts.isIn(line);
            replyStart = "\n";
            lastHost = "";
            english = line.contains("Pinging");
            pinging = true;
            counted = false;
        }
    }

    private void doubt() {
        add(UNCLEAR);
        if (question == null && wanted) {
            question = lines.bad("this may be a lost ping or other text; give 'unclear' as lost or skip");
        }
    }

    private static boolean isHeading(String line) {
        return line.endsWith(":") || line.endsWith("\uff1a");
    }

    /** A summary's first such line has the counts, and its second the times. */
    private void counts(Matcher counts) {
        if (!counted && number(counts, 1) == number(counts, 2) + number(counts, 3)) {
            summary(number(counts, 1), number(counts, 3));
        }
        counted = true;
        pinging = false;
    }
}

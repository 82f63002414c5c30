package dev.lagbench.scenarios.recordings;

import dev.lagbench.link.trace.RecordedDelays;
import dev.lagbench.link.trace.Recording;
import dev.lagbench.link.trace.TraceFile;
import dev.lagbench.settings.Nanos;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the ping of Windows. It goes by the shape of lines and not their words, so language and code page do not
 * matter. Between the heading and the summary, each line that is not a reply is a loss.
 */
final class WindowsPing {
    private static final Pattern COUNTS =
            Pattern.compile("=\\s*(\\d{1,9})[^=\\d]{1,60}=\\s*(\\d{1,9})[^=\\d]{1,60}=\\s*\\d");
    private static final Pattern ADDRESS = Pattern.compile("\\d\\.\\d{1,3}\\.\\d{1,3}\\.\\d|:[0-9a-fA-F]{0,4}:");
    /** What the console or a wrapper adds: Control-C in any language, a prompt, a comment, a time with no text. */
    private static final Pattern CONSOLE =
            Pattern.compile("(?i)\\^C|[a-z]{1,9}[-+]\\w{1,9}|(PS )?[a-z]:\\\\.*|#.*|[-\\d\\s:/.,=*`APM\\x1a]*");

    private static final int MOST_LOSS_WORDS = 5;

    private final Set<String> lossWords = new HashSet<>();
    private final RecordingLines lines;
    private final LongColumn roundTrips = new LongColumn();
    private boolean pinging;
    private boolean summed;
    private boolean counted;
    private long summarySent;

    private WindowsPing(RecordingLines lines) {
        this.lines = lines;
    }

    static boolean recognises(String head) {
        return head.contains("Pinging ")
                || head.lines()
                        .map(String::strip)
                        .anyMatch(line -> (timeAt(line) >= 0
                                        || (line.contains("%")
                                                && COUNTS.matcher(line).find()))
                                && ADDRESS.matcher(head).find());
    }

    static Recording read(RecordingLines lines, TraceFile.Hints hints) throws IOException {
        WindowsPing ping = new WindowsPing(lines);
        for (String line = lines.next(); line != null; line = lines.next()) {
            ping.take(line);
        }
        if (ping.summarySent > 0 && ping.summarySent != ping.roundTrips.size()) {
            lines.note("Its summary counts " + ping.summarySent + " pings, but it has lines for "
                    + ping.roundTrips.size() + ". The lines are used.");
        }
        RecordedDelays delays = Probes.ofPings(ping.roundTrips, 0, hints, lines);
        if (delays.losses().outages() > 0) {
            lines.note("A lost ping lasts one interval here. Windows waits up to 4s for each unless -w is given, so"
                    + " the real outages may have been longer.");
        }
        return delays;
    }

    private void take(String line) {
        int timeAt = timeAt(line);
        if (timeAt >= 0) {
            boolean underOne = line.charAt(timeAt) == '<';
            roundTrips.add(underOne ? 0 : Probes.checked(NumberScanner.scaled(line, timeAt + 1, Nanos.MILLI), lines));
            pinging = true;
            counted = false;
        } else if (line.endsWith(":") || line.endsWith("\uff1a")) {
            pinging = true;
            summed = false;
        } else {
            other(line);
        }
    }

    private void other(String line) {
        Matcher counts = COUNTS.matcher(line);
        if (counts.find()) {
            // A summary's first such line has the counts, and its second the times.
            summarySent += counted ? 0 : Long.parseLong(counts.group(1));
            counted = true;
            summed = true;
            pinging = false;
        } else if (CONSOLE.matcher(line).matches() || line.contains("=")) {
            // Control-Break prints a summary and goes on.
            pinging |= line.endsWith("-Break");
            lines.skip("neither a reply nor a loss");
        } else if (pinging || line.endsWith("timed out.")) {
            roundTrips.add(RecordedDelays.LOST);
            if (lossWords.size() < MOST_LOSS_WORDS && lossWords.add(line)) {
                lines.note("Taken as a loss: '" + RecordingLines.excerpt(line) + "'");
            }
            counted = false;
        } else if (!(summed && line.contains("%"))) {
            lines.skip("outside ping's output");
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
}

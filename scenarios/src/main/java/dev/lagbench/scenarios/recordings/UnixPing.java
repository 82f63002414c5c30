package dev.lagbench.scenarios.recordings;

import dev.lagbench.link.trace.RecordedDelays;
import dev.lagbench.link.trace.Recording;
import dev.lagbench.link.trace.TraceFile;
import dev.lagbench.settings.Nanos;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the ping of Linux, macOS and BusyBox, whose lines carry sequence numbers. Loss is the gaps in them. */
final class UnixPing {
    private static final Pattern SIGN = Pattern.compile(
            "(?im)icmp_[sr]eq[= ]\\d|: seq=\\d+ ttl=|^\\d+ packets transmitted|^PING \\S+ ?\\(\\S+\\):? \\d");
    private static final Pattern HEADER = Pattern.compile("(?:^|\\s)PING(?:6\\(| \\S+ ?\\()");
    private static final Pattern SUMMARY = Pattern.compile(
            "(?<!\\d)(\\d{1,9}) [^,\\d]{1,40}, (\\d{1,9}) [^,\\d]{1,40},.{0,80}%[^,]{0,40}(?:, \\D{1,20}(\\d{1,12}) ?ms)?");
    private static final Pattern FOOTER = Pattern.compile("^(?:\\^C)?(?:--- .* ---)?$|min/|^pipe \\d");
    private static final int MOST_STEPS = 10_000;

    private final RecordingLines lines;
    private final LongColumn roundTrips = new LongColumn();
    private final LongColumn steps = new LongColumn();

    // One use of ping; a log may hold several, one after another.
    private boolean headed;
    private int base;
    private int replies;
    private int lastIndex = -1;
    private long lastSequence = -1;
    private long stampedAt = -1;
    private int stampedIndex;

    private UnixPing(RecordingLines lines) {
        this.lines = lines;
    }

    static boolean recognises(String head) {
        return SIGN.matcher(head).find();
    }

    static Recording read(RecordingLines lines, TraceFile.Hints hints) throws IOException {
        UnixPing ping = new UnixPing(lines);
        for (String line = lines.next(); line != null; line = lines.next()) {
            ping.take(line);
        }
        long interval = ping.steps.size() == 0 ? 0 : ping.steps.median();
        return Probes.ofPings(ping.roundTrips, interval, hints, lines);
    }

    private void take(String line) {
        int sequenceAt = sequenceAt(line);
        if (sequenceAt >= 0) {
            probe(line, sequenceAt);
        } else if (HEADER.matcher(line).find()) {
            restart();
            headed = true;
            // Linux numbers from 1. The others number from 0, and have a colon after the address.
            lastSequence = line.contains("): ") || line.contains("PING6") ? -1 : 0;
        } else {
            Matcher summary = SUMMARY.matcher(line);
            if (summary.find()) {
                summary(summary);
            } else if (!FOOTER.matcher(line).find()) {
                lines.skip("no sequence number");
            }
        }
    }

    private static int sequenceAt(String line) {
        for (int at = line.indexOf("eq"); at >= 0; at = line.indexOf("eq", at + 2)) {
            boolean named = line.startsWith("seq=", at - 1)
                    || line.startsWith("icmp_req=", at - 6)
                    || line.startsWith("icmp_seq ", at - 6);
            if (named && NumberScanner.whole(line, at + 3) >= 0) {
                return at + 3;
            }
        }
        return -1;
    }

    private void restart() {
        if (roundTrips.size() > 0) {
            lines.note("The log holds several uses of ping, which are joined end to end.");
        }
        headed = false;
        base = roundTrips.size();
        replies = 0;
        lastIndex = base - 1;
        lastSequence = -1;
        stampedAt = -1;
    }

    private void probe(String line, int sequenceAt) {
        long sequence = NumberScanner.whole(line, sequenceAt);
        long roundTrip = roundTrip(line, sequenceAt);
        if (line.contains("DUP")) {
            lines.skip("a duplicate is not a reply");
        } else if (roundTrip >= 0) {
            reply(line, sequence, roundTrip);
        } else if (line.contains("ttl=") || line.contains("hlim=") || line.contains("bytes from")) {
            lines.skip("a reply with no time, which counts as lost if later ones follow");
        } else {
            indexOf(sequence);
        }
    }

    /** The time is the number before "ms", whatever its label's language. */
    private long roundTrip(String line, int sequenceAt) {
        for (int at = line.length() - 2; at > sequenceAt; at--) {
            char sign = line.charAt(at);
            int end = sign == '=' || sign == '<' ? NumberScanner.end(line, at + 1) : 0;
            if (end > at + 1 && isMillis(line, end)) {
                return sign == '<' ? 0 : Probes.checked(NumberScanner.scaled(line, at + 1, Nanos.MILLI), lines);
            }
        }
        return -1;
    }

    private static boolean isMillis(String line, int at) {
        int unit = line.startsWith(" ", at) ? at + 1 : at;
        return line.startsWith("ms", unit) || (unit < line.length() && line.charAt(unit) > 127);
    }

    private void reply(String line, long sequence, long roundTrip) {
        int index = indexOf(sequence);
        if (roundTrips.get(index) >= 0) {
            if (sequence > 1 || index >= roundTrips.size() - 1) {
                lines.skip("a second reply to one ping");
                return;
            }
            restart();
            index = indexOf(sequence);
        }
        roundTrips.set(index, roundTrip);
        replies++;
        long stamp =
                line.charAt(0) == '[' && steps.size() < MOST_STEPS ? NumberScanner.scaled(line, 1, Nanos.SECOND) : -1;
        // Only -D's seconds since 1970 are a time; a date in brackets starts with a number too.
        if (stamp >= 0 && line.startsWith("]", NumberScanner.end(line, 1))) {
            if (stampedAt >= 0 && index > stampedIndex) {
                steps.add((stamp - roundTrip - stampedAt) / (index - stampedIndex));
            }
            stampedAt = stamp - roundTrip;
            stampedIndex = index;
        }
    }

    /** Sequence numbers have 16 bits, and a late reply comes after those that overtook it. */
    private int indexOf(long sequence) {
        boolean first = roundTrips.size() == base;
        int index = lastIndex + (short) (sequence - lastSequence);
        if (first && (!headed || index < base)) {
            index = base;
        } else if (index < base) {
            restart();
            index = base;
        }
        lastIndex = index;
        lastSequence = sequence;
        roundTrips.padTo(index + 1L, RecordedDelays.LOST);
        return index;
    }

    private void summary(Matcher summary) {
        int sent = Integer.parseInt(summary.group(1));
        int received = Integer.parseInt(summary.group(2));
        if (headed && received > replies) {
            throw lines.bad("the log has only " + replies + " of these replies, and the rest would pass for losses;"
                    + " record without -q or -f, or delete this line to take the log as it is");
        }
        if (headed) {
            roundTrips.padTo((long) base + sent, RecordedDelays.LOST);
        }
        if (summary.group(3) != null && sent > 1 && stampedAt < 0) {
            steps.add(Long.parseLong(summary.group(3)) * Nanos.MILLI / (sent - 1));
        }
    }
}

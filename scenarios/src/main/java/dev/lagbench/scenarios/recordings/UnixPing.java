package dev.lagbench.scenarios.recordings;

import dev.lagbench.link.config.SampleChoice;
import dev.lagbench.link.trace.RecordedDelays;
import dev.lagbench.link.trace.Recording;
import dev.lagbench.link.trace.TraceFile;
import dev.lagbench.settings.Nanos;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the ping of Linux, macOS and BusyBox, and fping, whose lines carry sequence numbers. Loss is the gaps in them. */
final class UnixPing {
    private static final Pattern SIGN = Pattern.compile(
            "(?im)icmp_[sr]eq[= ]\\d|: seq=\\d+ ttl=|^\\d+ packets transmitted|^PING \\S+ ?\\(\\S+\\):? \\d"
                    + "| : \\[\\d+\\], ");
    private static final Pattern HEADER = Pattern.compile("(?:^|\\s)PING(?:6\\(| \\S+ ?\\()");
    private static final Pattern SUMMARY = Pattern.compile(
            "(?<!\\d)(\\d{1,9}) [^,\\d]{1,40}, (\\d{1,9}) [^,\\d]{1,40},.{0,80}%[^,]{0,40}(?:, \\D{1,20}(\\d{1,12}) ?ms)?");
    private static final Pattern FOOTER = Pattern.compile("^(?:\\^C)?(?:--- .* ---)?$|min/|^pipe \\d");
    private static final Pattern FPING_SUMMARY = Pattern.compile("xmt/rcv/%loss = (\\d{1,9})/(\\d{1,9})/");
    private static final Pattern CUT =
            Pattern.compile("(?i)\\W{0,9}(?:\\.\\.\\.|…|snip|snipped|cut)\\W{0,9}|.{0,40}(?:omitted|truncated).{0,40}");
    private static final int MOST_STEPS = 10_000;
    /** Times of day may be whole seconds, so the interval is measured over this long. */
    private static final long CLOCK_SPAN = 20 * Nanos.SECOND;
    /** A second reply that is this much slower is a late copy, and not the start of another ping. */
    private static final long LATE = 150 * Nanos.MILLI;

    private static final long CUT_OUT = -9;

    private final RecordingLines lines;
    private final LongColumn roundTrips = new LongColumn();
    private final LongColumn steps = new LongColumn();
    private final Hosts hosts;
    private final TimestampParser timestamps;
    private final boolean ask;
    private final boolean timed;
    private String host = "";
    private boolean wanted = true;
    private long shortStep;

    // One use of ping; a log may hold several, one after another.
    private boolean headed;
    private boolean summed;
    private boolean cut;
    private int base;
    private int replies;
    private int lastIndex = -1;
    private long lastSequence = -1;
    private long stampedAt = -1;
    private int stampedIndex;

    private UnixPing(RecordingLines lines, boolean timed, SampleChoice choice) {
        this.timed = timed;
        hosts = new Hosts(choice.host());
        timestamps = new TimestampParser(lines);
        ask = choice.unclear() == SampleChoice.Unclear.ASK;
        this.lines = lines;
    }

    static boolean recognises(String head) {
        return SIGN.matcher(head).find();
    }

    static Recording read(RecordingLines lines, TraceFile.Hints hints, SampleChoice choice) throws IOException {
        UnixPing ping = new UnixPing(lines, hints.intervalNanos() == 0, choice);
        for (String line = lines.next(); line != null; line = lines.next()) {
            ping.take(line);
        }
        ping.hosts.requireOne();
        ping.roundTrips.remove(0, CUT_OUT, new LongColumn());
        long interval = ping.steps.size() == 0 ? ping.shortStep : ping.steps.median();
        return Probes.ofPings(ping.roundTrips, interval, hints, lines);
    }

    private void take(String line) {
        int sequenceAt = sequenceAt(line);
        if (sequenceAt >= 0) {
            probe(line, sequenceAt);
        } else if (HEADER.matcher(line).find()) {
            wanted = hosts.isIn(line);
            if (!wanted) {
                return;
            }
            restart();
            headed = true;
            // Linux numbers from 1. The others number from 0, and have a colon after the address.
            lastSequence = line.contains("): ") || line.contains("PING6") ? -1 : 0;
        } else {
            Matcher summary = (line.contains("xmt/") ? FPING_SUMMARY : SUMMARY).matcher(line);
            if (summary.find()) {
                if (line.contains("xmt/") ? hosts.isIn(line) : wanted) {
                    summary(summary);
                }
            } else if (CUT.matcher(line).matches()) {
                cut = true;
                lines.note("The log was cut, and the pings that were cut out are not losses.");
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
        int fping = line.indexOf(" : [");
        return fping >= 0 && NumberScanner.whole(line, fping + 4) >= 0 ? fping + 4 : -1;
    }

    /** The host is the last word before the sequence number's. */
    private void takeHost(String line, int sequenceAt) {
        int end = line.lastIndexOf(' ', sequenceAt);
        while (end > 0 && " :,)".indexOf(line.charAt(end - 1)) >= 0) {
            end--;
        }
        int start = end;
        while (start > 0 && " (]".indexOf(line.charAt(start - 1)) < 0) {
            start--;
        }
        if (end > start && (end - start != host.length() || !line.startsWith(host, start))) {
            host = line.substring(start, end);
            hosts.add(host);
        }
        wanted = hosts.wants(host);
    }

    private void restart() {
        if (roundTrips.size() > 0) {
            lines.note("The log holds several uses of ping, which are joined end to end.");
        }
        headed = false;
        summed = false;
        cut = false;
        base = roundTrips.size();
        replies = 0;
        lastIndex = base - 1;
        lastSequence = -1;
        stampedAt = -1;
    }

    private void probe(String line, int sequenceAt) {
        long sequence = NumberScanner.whole(line, sequenceAt);
        boolean fping = line.charAt(sequenceAt - 1) == '[';
        long roundTrip = fping ? fpingRoundTrip(line, sequenceAt) : roundTrip(line, sequenceAt);
        if ((roundTrip >= 0 || fping) && !line.contains("DUP")) {
            takeHost(line, sequenceAt);
        }
        if (!wanted) {
            return;
        }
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

    private long fpingRoundTrip(String line, int sequenceAt) {
        int bytes = line.indexOf(" bytes, ", sequenceAt);
        int at = bytes + " bytes, ".length();
        if (line.contains("timed out")) {
            return -1;
        }
        if (bytes < 0 || !isMillis(line, NumberScanner.end(line, at)) || NumberScanner.end(line, at) == at) {
            throw lines.bad("this is neither a reply nor a timeout as fping prints them");
        }
        return Probes.checked(NumberScanner.scaled(line, at, Nanos.MILLI), lines);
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
            if (sequence > 1
                    || index >= roundTrips.size() - 1
                    || (!summed && (headed || roundTrip > roundTrips.get(index) + LATE))) {
                lines.skip("a second reply to one ping");
                return;
            }
            restart();
            index = indexOf(sequence);
        }
        roundTrips.set(index, roundTrip);
        replies++;
        if (timed && steps.size() < MOST_STEPS) {
            measureInterval(line, index, roundTrip);
        }
    }

    private void measureInterval(String line, int index, long roundTrip) {
        long stamp = CellParser.epochAtStart(line);
        Matcher time = stamp < 0 ? TimestampParser.atStart(line) : null;
        if (time != null) {
            stamp = timestamps.nanos(time);
        } else if (stamp < 0) {
            return;
        }
        boolean whole = stamp % Nanos.SECOND == 0;
        // fping's stamps, like ping's, are of the reply.
        long sent = whole ? stamp : stamp - roundTrip;
        if (stampedAt >= 0 && index > stampedIndex) {
            shortStep = (sent - stampedAt) / (index - stampedIndex);
            if ((whole || time != null) && sent - stampedAt < CLOCK_SPAN) {
                return;
            }
            steps.add(shortStep);
        }
        stampedAt = sent;
        stampedIndex = index;
    }

    /** Sequence numbers have 16 bits, and a late reply comes after those that overtook it. */
    private int indexOf(long sequence) {
        boolean first = roundTrips.size() == base;
        int index = lastIndex + (short) (sequence - lastSequence);
        if (cut) {
            index = roundTrips.size();
            cut = false;
            stampedAt = -1;
        } else if (first && (!headed || index < base)) {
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
        summed = true;
        if (received > replies) {
            cutShort(sent, received);
        } else if (replies > 0 || headed) {
            roundTrips.padTo((long) base + sent, RecordedDelays.LOST);
            if (received < replies || roundTrips.size() - base > sent) {
                lines.note("Its summary counts " + received + " replies to " + sent + " pings, but its lines show "
                        + replies + " to " + (roundTrips.size() - base) + ". The lines are used.");
            }
        }
        if (summary.groupCount() > 2 && summary.group(3) != null && sent > 1 && stampedAt < 0) {
            steps.add(Long.parseLong(summary.group(3)) * Nanos.MILLI / (sent - 1));
        }
    }

    /** A gap that is longer than all of the summary's losses together is where lines were cut out. */
    private void cutShort(int sent, int received) {
        if (replies == 0 || (ask && received < sent)) {
            hosts.requireOne();
            throw lines.bad(
                    "the log has only " + replies + " of these replies, so it does not show which pings were lost;"
                            + " use the whole log, made without -q or -f"
                            + (replies == 0 ? "" : ", or give 'unclear' as skip to read only these lines"));
        }
        lines.note("Its summary counts " + received + " replies to " + sent + " pings, but it has lines for only "
                + replies + " replies. Those that were cut out are not losses.");
        int gap = 0;
        for (int i = base; i <= roundTrips.size(); i++) {
            if (i < roundTrips.size() && roundTrips.get(i) < 0) {
                gap++;
                continue;
            }
            for (int j = i - gap; j < i && gap > sent - received; j++) {
                roundTrips.set(j, CUT_OUT);
            }
            gap = 0;
        }
    }
}

package dev.lagbench.scenarios.recordings;

import dev.lagbench.link.trace.RecordedCapacity;
import dev.lagbench.link.trace.Recording;
import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Nanos;
import java.io.IOException;
import java.util.List;

/** Reads a Mahimahi trace: each line is a millisecond at which a packet may cross. */
final class Mahimahi {
    private static final int FIRST_LINES = 200;

    private Mahimahi() {}

    static boolean recognises(String head) {
        List<String> top = head.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .limit(FIRST_LINES)
                .toList();
        long last = 0;
        for (String line : top) {
            if (NumberScanner.digitsEnd(line, 0) < line.length() || NumberScanner.whole(line, 0) < last) {
                return false;
            }
            last = NumberScanner.whole(line, 0);
        }
        return !top.isEmpty();
    }

    static Recording read(RecordingLines lines) throws IOException {
        LongColumn moments = new LongColumn();
        long last = 0;
        for (String line = lines.next(); line != null; line = lines.next()) {
            if (line.startsWith("#")) {
                lines.skip("a comment");
                continue;
            }
            long moment =
                    NumberScanner.digitsEnd(line, 0) == line.length() ? NumberScanner.scaled(line, 0, Nanos.MILLI) : -1;
            if (moment < last) {
                throw lines.bad("a Mahimahi trace has whole milliseconds that never fall; if these are round trips,"
                        + " put a header such as rtt_ms above them");
            }
            moments.add(moment);
            last = moment;
        }
        if (last == 0) {
            throw new BadValue("a Mahimahi trace has to last at least 1ms");
        }
        Probes.requireLength((double) last);
        lines.note("Each line is a millisecond at which 1500 bytes may cross. If the lines are round trips, put a"
                + " header such as rtt_ms above them.");
        return new RecordedCapacity(moments.toArray());
    }
}

package dev.lagbench.scenarios.recordings;

import dev.lagbench.settings.BadValue;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/** Files that players send and that are not read, each with what to record in its place. */
final class OtherFiles {
    static final String RECORD = "record ping's output in its place: 'ping -D -i 0.2 HOST' on Linux,"
            + " 'ping --apple-time -i 0.2 HOST' on macOS or 'ping -n 600 -w 1000 HOST' on Windows";

    private record Kind(String sign, String name) {}

    /** By their first bytes, in hexadecimal. */
    private static final List<Kind> BINARY = List.of(
            new Kind("d4c3b2a1|a1b2c3d4|4d3cb2a1|a1b23c4d|0a0d0d0a", "a packet capture (pcap)"),
            new Kind("504b0304|d0cf11e0", "a spreadsheet or an archive; save the table in it as CSV, or else"),
            new Kind("89504e47|ffd8ff..", "a picture"));

    private static final List<Kind> TEXT = List.of(
            new Kind("No\\.\\W+Time\\W+Source\\W+Destination|Echo \\(ping\\) re", "Wireshark's list of packets"),
            new Kind("\\[ *ID\\] +Interval|\"bits_per_second\"|\"version\":\\s*\"iperf", "the output of iperf3"),
            new Kind("Mtr_Version|\"mtr\"\\s*:|<MTR ", "mtr's CSV, JSON or XML; use 'mtr --report', or else"),
            new Kind("traceroute6? to |Tracing route to |\\d+ ms +<?\\d+ ms +<?\\d+ ms ", "a traceroute"));

    private OtherFiles() {}

    static void refuse(byte[] head) {
        String start = HexFormat.of().formatHex(head, 0, Math.min(4, head.length));
        refuse(start, BINARY);
    }

    static void refuse(String head) {
        refuse(head, TEXT);
    }

    private static void refuse(String text, List<Kind> kinds) {
        for (Kind kind : kinds) {
            if (Pattern.compile(kind.sign()).matcher(text).find()) {
                throw new BadValue("this is " + kind.name()
                        + (kind.name().endsWith("else") ? " " : ", which Lagbench does not read; ") + RECORD);
            }
        }
    }
}

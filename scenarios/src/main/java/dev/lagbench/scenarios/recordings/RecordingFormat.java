package dev.lagbench.scenarios.recordings;

import dev.lagbench.settings.BadValue;

/** The kinds of recording. A file's first lines tell which it is, never its name. */
public enum RecordingFormat {
    IRTT("irtt JSON"),
    PING("ping"),
    WINDOWS_PING("Windows ping"),
    TCPING("tcping"),
    MTR("mtr report"),
    MAHIMAHI("Mahimahi trace"),
    COLUMNS("table");

    private final String words;

    RecordingFormat(String words) {
        this.words = words;
    }

    public String words() {
        return words;
    }

    static RecordingFormat of(String head) {
        if (head.isBlank()) {
            throw unknown("it is empty");
        }
        if (Irtt.recognises(head)) {
            return IRTT;
        }
        if (WindowsPing.recognisesTcp(head)) {
            return TCPING;
        }
        if (UnixPing.recognises(head)) {
            return PING;
        }
        if (WindowsPing.recognises(head)) {
            return WINDOWS_PING;
        }
        if (HopSummary.recognises(head)) {
            return MTR;
        }
        if (Mahimahi.recognises(head)) {
            return MAHIMAHI;
        }
        if (TableReader.recognises(head)) {
            return COLUMNS;
        }
        OtherFiles.refuse(head);
        throw unknown("not a recording");
    }

    static BadValue unknown(String reason) {
        return new BadValue(reason + "; the formats are ping output (Linux, macOS, BusyBox, Windows), fping, tcping,"
                + " mtr, WinMTR, PingPlotter, irtt JSON,"
                + " CSV or other columns under a header such as time_s,rtt_ms (or give the delay's name as 'column'),"
                + " and Mahimahi traces");
    }
}

package dev.lagbench.cli.commands;

import dev.lagbench.scenarios.recordings.HopSummary;
import dev.lagbench.scenarios.recordings.RoundedAmounts;
import java.util.LinkedHashMap;
import java.util.Map;

/** What {@code bench import} prints for a report of mtr or WinMTR. */
final class HopText {
    private HopText() {}

    static String text(String name, HopSummary hop) {
        StringBuilder text = new StringBuilder();
        ImportSummary.comment(text, name + ": mtr report, hop " + hop.host());
        ImportSummary.comment(
                text,
                hop.sent() + " sent, " + RoundedAmounts.share(hop.lost()) + " lost, mean round trip "
                        + RoundedAmounts.time((double) hop.meanNanos()));
        text.append("network:\n");
        hop.network().forEach((key, value) -> text.append("  " + key + ": " + ImportSummary.flow(value) + "\n"));
        text.append("# Jitter and loss are each direction's, and the two add up to the report's.\n#\n# Choices\n");
        hop.notes().forEach(line -> ImportSummary.comment(text, "  " + line));
        return text.toString();
    }

    static Map<String, Object> json(HopSummary hop) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("kind", "mtr");
        json.put("host", hop.host());
        json.put("sent", hop.sent());
        json.put("received", Math.round((double) hop.sent() * (1 - hop.lost())));
        json.put("rtt_ms", Map.of("mean", ImportSummary.millis((double) hop.meanNanos())));
        json.put("network", hop.network());
        json.put("notes", hop.notes());
        return json;
    }
}

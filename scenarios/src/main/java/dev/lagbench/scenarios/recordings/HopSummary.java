package dev.lagbench.scenarios.recordings;

import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Nanos;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One hop in a report of mtr or WinMTR. It has figures but no samples, so it gives a block and cannot be replayed.
 *
 * @param lost the share of round trips
 * @param sdNanos 0 if the report has none
 */
public record HopSummary(String host, long sent, double lost, long meanNanos, long sdNanos, List<String> notes) {
    private static final Pattern HEADER =
            Pattern.compile("(?:Loss)?%[ |\\t]+(?:\\w{1,8}[ |\\t]+){0,3}(?:Snt|Sent)\\b.{0,80}\\bAvr?g\\b.{0,80}");
    private static final Pattern HOST = Pattern.compile("[\\s|]*(?:\\d+\\.(?:[|`]--|\\s))?\\s*(?:AS\\S+\\s+)?(\\S+)");

    static boolean recognises(String head) {
        return HEADER.matcher(head).find();
    }

    /** The chosen hop, or else the last. Routers on the way often drop only the pings that are meant for them. */
    static HopSummary read(RecordingLines lines, String chosen) throws IOException {
        Hosts hops = new Hosts(chosen);
        List<String> names = List.of();
        HopSummary last = null;
        for (String line = lines.next(); line != null; line = lines.next()) {
            Matcher header = HEADER.matcher(line);
            List<String> cells = cells(line);
            Matcher host = HOST.matcher(line);
            if (header.find()) {
                if (!names.isEmpty() && hops.takesAll()) {
                    throw lines.bad("the file has several reports; keep one, or give its last hop as 'host'");
                }
                names = cells(header.group());
            } else if (!names.isEmpty() && cells.size() > names.size() && host.lookingAt()) {
                List<String> figures = cells.subList(cells.size() - names.size(), cells.size());
                if (figures.stream().allMatch(cell -> NumberScanner.digitsEnd(cell, 0) > 0)) {
                    hops.add(host.group(1));
                    last = hops.wants(host.group(1)) ? of(host.group(1), names, figures, lines) : last;
                } else {
                    requireNoHop(line, lines);
                }
            } else if (!names.isEmpty()) {
                requireNoHop(line, lines);
            }
        }
        return answered(last, hops);
    }

    private static HopSummary answered(@Nullable HopSummary last, Hosts hops) {
        if (!hops.takesAll()) {
            hops.requireOne();
        }
        if (last == null || last.lost() >= 1) {
            throw new BadValue("that report's " + (hops.takesAll() ? "last" : "chosen")
                    + " hop never answered; give one that did as 'host': " + hops.names());
        }
        return last;
    }

    private static List<String> cells(String line) {
        return Arrays.stream(line.split("[\\s|]+"))
                .filter(cell -> !cell.isEmpty())
                .toList();
    }

    private static HopSummary of(String host, List<String> names, List<String> figures, RecordingLines lines) {
        Map<String, Long> millionths = new HashMap<>();
        for (int i = 0; i < names.size(); i++) {
            millionths.put(names.get(i), NumberScanner.scaled(figures.get(i), 0, Nanos.MILLI));
        }
        long sent = millionths.getOrDefault("Snt", millionths.getOrDefault("Sent", 0L));
        // WinMTR rounds its share to a whole percent, but has the counts.
        double lost = millionths.containsKey("Recv") && sent > 0
                ? 1 - (double) millionths.getOrDefault("Recv", 0L) / sent
                : NumberScanner.scaled(figures.get(0), 0, Nanos.MILLI) / 1e8;
        if (lost < 0 || sent < 0) {
            throw lines.bad("this hop's counts do not add up");
        }
        List<String> notes = new ArrayList<>();
        notes.add("Only this hop is read; 'host' picks another. Loss at an earlier hop alone is not the path's.");
        notes.add("A summary shows neither spikes nor outages. For those, " + OtherFiles.RECORD + ".");
        if (!millionths.containsKey("StDev")) {
            notes.add("The report has no deviation, so the block has no jitter.");
        }
        return new HopSummary(
                host,
                sent / Nanos.MILLI,
                lost,
                Probes.checked(millionths.getOrDefault("Avg", millionths.getOrDefault("Avrg", -1L)), lines),
                Probes.checked(millionths.getOrDefault("StDev", 0L), lines),
                notes);
    }

    /** The keys of a {@code network} block. Jitter and loss are each direction's, and the two add up to the report's. */
    public Map<String, Object> network() {
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put("latency", RoundedAmounts.time((double) meanNanos));
        if (sdNanos > 0) {
            keys.put("jitter", Map.of("sd", RoundedAmounts.time(sdNanos / Math.sqrt(2))));
        }
        if (lost > 0) {
            keys.put("loss", RoundedAmounts.share(1 - Math.sqrt(1 - lost)));
        }
        return keys;
    }

    private static void requireNoHop(String line, RecordingLines lines) {
        if (line.contains("%")) {
            throw lines.bad("cannot read this hop's figures");
        }
    }
}

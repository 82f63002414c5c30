package dev.lagbench.cli.commands;

import dev.lagbench.link.trace.RecordedCapacity;
import dev.lagbench.link.trace.RecordedDelays;
import dev.lagbench.link.trace.Recording;
import dev.lagbench.reports.document.Figures;
import dev.lagbench.reports.document.Terminal;
import dev.lagbench.scenarios.recordings.ImportedRecording;
import dev.lagbench.scenarios.recordings.NetworkFit;
import dev.lagbench.scenarios.recordings.RecordingFormat;
import dev.lagbench.scenarios.recordings.RoundedAmounts;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Nanos;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What {@code bench import} prints. All but the block is comment, so that the whole can be pasted or extended. */
final class ImportSummary {
    private static final Pattern PLAIN = Pattern.compile("[\\w/.][\\w/.%-]*");
    private static final int FEW_SAMPLES = 100;

    private final ImportedRecording imported;
    private final Map<String, Object> json = new LinkedHashMap<>();
    private final List<String> facts = new ArrayList<>();
    private final List<String> verdict = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final Map<String, Object> network;

    /** Takes the value of the {@code trace} key that replays the file. */
    ImportSummary(String name, ImportedRecording imported, Object trace) {
        this.imported = imported;
        notes.addAll(imported.notes());
        Recording recording = imported.recording();
        facts.add(name + ": " + imported.format().words() + ", " + time(recording.lengthNanos()) + " long"
                + (imported.isUntimed() ? " if its pings were 1s apart (see --interval)" : ""));
        json.put("kind", imported.format().name().toLowerCase(Locale.ROOT));
        json.put("length_ms", millis((double) recording.lengthNanos()));
        network = recording instanceof RecordedDelays delays
                ? ofDelays(delays, Map.of("trace", trace))
                : ofCapacity((RecordedCapacity) recording, name, Map.of("trace", trace));
    }

    private Map<String, Object> ofDelays(RecordedDelays delays, Map<String, Object> replay) {
        Map<String, Double> figures = new LinkedHashMap<>();
        figures.put("min", (double) delays.roundTripNanos(0));
        figures.put("p50", (double) delays.roundTripNanos(0.5));
        figures.put("mean", delays.meanNanos());
        figures.put("p99", (double) delays.roundTripNanos(0.99));
        figures.put("max", (double) delays.roundTripNanos(1));
        Map<String, Object> inMillis = new LinkedHashMap<>();
        figures.forEach((stat, nanos) -> inMillis.put(stat, millis(nanos)));
        json.put("sent", delays.sent());
        json.put("received", delays.received());
        json.put("rtt_ms", inMillis);
        facts.add(delays.sent() + " sent, " + delays.received() + " received, "
                + RoundedAmounts.share(1 - (double) delays.received() / delays.sent()) + " lost");
        facts.add(figures.entrySet().stream()
                .map(figure -> figure.getKey() + " " + RoundedAmounts.time(figure.getValue()))
                .collect(Collectors.joining(", ", "Round trip: ", "")));
        addChoices(delays);
        return fitted(delays, replay);
    }

    private Map<String, Object> fitted(RecordedDelays delays, Map<String, Object> replay) {
        NetworkFit fit = NetworkFit.of(delays);
        Map<String, Object> about = new LinkedHashMap<>();
        about.put("close", fit.isClose());
        about.put("p50_ms", millis((double) fit.medianNanos()));
        about.put("p99_ms", millis((double) fit.p99Nanos()));
        about.put("network", fit.network());
        json.put("fit", about);
        String simulated = "p50 " + time(fit.medianNanos()) + " and p99 " + time(fit.p99Nanos());
        if (fit.isClose()) {
            verdict.add("It fits: simulated, it gives " + simulated + ", within 10% and 25% of the recording's.");
            verdict.add("To replay the recording itself, with its episodes: network: " + flow(replay));
            return fit.network();
        }
        verdict.add("Only the trace itself will do. The closest block "
                + (fit.delaysFit()
                        ? "has the recording's round trips, but not its outages:"
                        : "gives " + simulated + ", not within 10% and 25% of the recording's:"));
        verdict.add("network: " + flow(fit.network()));
        return replay;
    }

    private void addChoices(RecordedDelays delays) {
        RecordedDelays.Losses losses = delays.losses();
        notes.add("Samples are " + time(delays.lengthNanos() / delays.sent())
                + " apart on average, and each holds until the next."
                + (imported.format() == RecordingFormat.IRTT ? "" : " Each direction takes half of the round trip."));
        if (losses.outages() > 0) {
            notes.add(Figures.counted(losses.inOutages(), "lost sample") + " will be replayed as "
                    + Figures.counted(losses.outages(), "outage") + ", lasting " + time(losses.outageNanos())
                    + " in all.");
        }
        if (losses.lone() > 0) {
            notes.add("Losses that chance explains, which replay as independent loss: " + losses.lone() + ".");
        }
        if (delays.received() < FEW_SAMPLES) {
            notes.add("With under " + FEW_SAMPLES + " replies, p99 is just the slowest. A longer recording says more.");
        }
    }

    private Map<String, Object> ofCapacity(RecordedCapacity capacity, String name, Map<String, Object> replay) {
        json.put("mean_bits_per_second", Math.round(capacity.meanBitsPerSecond()));
        facts.add("Capacity: mean " + RoundedAmounts.bandwidth(capacity.meanBitsPerSecond()));
        verdict.add("Only the trace itself will do: a steady bandwidth has none of its gaps.");
        notes.add("It records no delay, so add a latency.");
        // Mahimahi's traces come in pairs that are named so.
        String ending = name.substring(name.lastIndexOf('.') + 1);
        return ending.equals("up") || ending.equals("down") ? Map.of(ending, replay) : replay;
    }

    Map<String, Object> json() {
        Map<String, Object> all = new LinkedHashMap<>(json);
        all.put("network", network);
        all.put("notes", notes);
        all.put(
                "episodes",
                imported.recording().episodes().stream()
                        .map(ImportSummary::json)
                        .toList());
        return all;
    }

    private static Map<String, Object> json(Recording.Episode episode) {
        Map<String, Object> written = new LinkedHashMap<>();
        written.put("at_ms", millis((double) episode.atNanos()));
        written.put("length_ms", millis((double) episode.lengthNanos()));
        written.put("max_rtt_ms", millis((double) episode.peakNanos()));
        written.put("lost", episode.lost());
        return written;
    }

    String text() {
        StringBuilder text = new StringBuilder();
        facts.forEach(line -> comment(text, line));
        text.append("network:\n");
        network.forEach((key, value) -> text.append("  " + key + ": " + flow(value) + "\n"));
        verdict.forEach(line -> comment(text, line));
        text.append("#\n# Choices\n");
        notes.forEach(line -> comment(text, "  " + line));
        List<Recording.Episode> episodes = imported.recording().episodes();
        text.append(episodes.isEmpty() ? "#\n# No episode stands out.\n" : "#\n# Worst episodes\n");
        episodes.forEach(episode -> comment(text, "  " + words(episode)));
        return text.toString();
    }

    private static String words(Recording.Episode episode) {
        List<String> parts = new ArrayList<>();
        if (episode.lost() > 0) {
            parts.add(episode.lost() + " lost");
        }
        if (episode.peakNanos() > 0) {
            parts.add("round trips up to " + time(episode.peakNanos()));
        }
        return "at " + Dimension.TIME.format((double) (episode.atNanos() - episode.atNanos() % Nanos.MILLI)) + " for "
                + time(episode.lengthNanos()) + ": " + (parts.isEmpty() ? "nothing crossed" : String.join(", ", parts));
    }

    static void comment(StringBuilder text, String line) {
        text.append("# ").append(Terminal.safe(line)).append('\n');
    }

    /** A value as YAML on one line. */
    static String flow(Object value) {
        if (value instanceof Map<?, ?> keys) {
            return keys.entrySet().stream()
                    .map(entry -> entry.getKey() + ": " + flow(entry.getValue()))
                    .collect(Collectors.joining(", ", "{ ", " }"));
        }
        String text = value.toString();
        if (PLAIN.matcher(text).matches()) {
            return text;
        }
        StringBuilder quoted = new StringBuilder("\"");
        text.codePoints().forEach(point -> {
            String letter = Character.toString(point);
            boolean safe =
                    point != '"' && point != '\\' && Terminal.safe(letter).equals(letter);
            quoted.append(safe ? letter : String.format(Locale.ROOT, "\\U%08x", point));
        });
        return quoted.append('"').toString();
    }

    private static String time(long nanos) {
        return RoundedAmounts.time((double) nanos);
    }

    static BigDecimal millis(double nanos) {
        return BigDecimal.valueOf(Math.round(nanos / 1000), 3).stripTrailingZeros();
    }
}

package dev.lagbench.cli.commands;

import dev.lagbench.cli.console.Streams;
import dev.lagbench.link.config.SampleChoice;
import dev.lagbench.link.config.TraceKeys;
import dev.lagbench.link.trace.TraceFile;
import dev.lagbench.reports.json.ReportJson;
import dev.lagbench.scenarios.BadScenario;
import dev.lagbench.scenarios.recordings.HopSummary;
import dev.lagbench.scenarios.recordings.ImportedRecording;
import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Origin;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Tree;
import dev.lagbench.settings.Type;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code bench import}. */
@Command(
        name = "import",
        description = "Print the network block that fits a recording.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {"%nExamples:", "  bench import ping.txt", "  bench import delays.csv --unit ms --interval 50ms"})
public final class ImportCommand implements Runnable {
    private final Streams streams;

    @Parameters(
            paramLabel = "FILE",
            description = "Ping or mtr output, irtt JSON, a table such as CSV, or a Mahimahi trace.")
    Path file = Path.of("");

    @Option(
            names = "--interval",
            paramLabel = "TIME",
            description = "The time between samples, in place of the file's own.")
    @Nullable
    String interval;

    @Option(names = "--column", paramLabel = "NAME", description = "The name of a table's column of delays.")
    String column = "";

    @Option(names = "--unit", paramLabel = "UNIT", description = "The unit of a table's delays: s, ms, us or ns.")
    @Nullable
    String unit;

    @Option(
            names = {"--time-unit", "--time_unit"},
            paramLabel = "UNIT",
            description = "The unit of a table's times.")
    @Nullable
    String timeUnit;

    @Option(
            names = {"--one-way", "--one_way"},
            description = "A table's delays are one way rather than round trips.")
    boolean oneWay;

    @Option(names = "--host", paramLabel = "NAME", description = "The host to read where the file has several, or all.")
    String host = "";

    @Option(
            names = "--unclear",
            paramLabel = "AS",
            description = "What a line that may be a loss is: lost or skip. Default: ask.")
    @Nullable
    String unclear;

    @Option(
            names = {"--loss-column", "--loss_column"},
            paramLabel = "AS",
            description = "What a table's column of loss holds: percent, fraction or ignore. Default: auto.")
    @Nullable
    String lossColumn;

    @Option(names = "--json", description = "Print one JSON document in place of the block.")
    boolean json;

    public ImportCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public void run() {
        Map<String, Object> trace = new LinkedHashMap<>();
        trace.put("file", file.toString());
        TraceFile.Hints hints = new TraceFile.Hints(
                option("interval", interval, TraceKeys.INTERVALS, trace)
                        .orElse(0.0)
                        .longValue(),
                option("unit", unit, TraceKeys.UNITS, trace).orElse(0L),
                option("time_unit", timeUnit, TraceKeys.UNITS, trace).orElse(0L),
                column,
                oneWay);
        if (!column.isEmpty()) {
            trace.put("column", column);
        }
        if (oneWay) {
            trace.put("one_way", true);
        }
        if (!host.isEmpty()) {
            trace.put("host", host);
        }
        SampleChoice choice = new SampleChoice(
                host,
                option("unclear", unclear, TraceKeys.UNCLEAR_AS, trace).orElse(SampleChoice.Unclear.ASK),
                option("loss_column", lossColumn, TraceKeys.LOSS_COLUMNS, trace).orElse(SampleChoice.LossColumn.AUTO));
        streams.out().print(read(hints, choice, trace));
    }

    private String read(TraceFile.Hints hints, SampleChoice choice, Map<String, Object> trace) {
        try {
            Optional<HopSummary> hop = ImportedRecording.summary(file, hints, choice);
            if (hop.isPresent()) {
                return json ? ReportJson.ofPlain(HopText.json(hop.get())) : HopText.text(file.toString(), hop.get());
            }
            ImportedRecording imported = ImportedRecording.read(file, hints, choice);
            if (imported.isUntimed()) {
                trace.put("interval", "1s");
            }
            ImportSummary summary =
                    new ImportSummary(file.toString(), imported, trace.size() == 1 ? file.toString() : trace);
            return json ? ReportJson.ofPlain(summary.json()) : summary.text();
        } catch (BadValue bad) {
            throw new BadScenario(Origin.of(file.toString()), String.valueOf(bad.getMessage()));
        }
    }

    /** Reads an option as the key of that name in a {@code trace} block, and adds it to the block. */
    private static <T> Optional<T> option(String key, @Nullable String text, Type<T> type, Map<String, Object> trace) {
        if (text == null) {
            return Optional.empty();
        }
        Reading reading = new Reading(60);
        Origin typed = Origin.of("--" + key.replace('_', '-') + " " + text);
        T value = reading.read(key, type, new Tree.Text(text, typed))
                .orElseThrow(() -> new BadScenario(reading.problems()));
        trace.put(key, type.write(value));
        return Optional.of(value);
    }
}

package dev.lagbench.link.config;

import dev.lagbench.link.trace.TraceFile;
import dev.lagbench.settings.Amount;
import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Choice;
import dev.lagbench.settings.Flag;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Range;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Tree;
import dev.lagbench.settings.Type;
import dev.lagbench.settings.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * The keys of a {@code trace} block. A trace sets the keys that it supplies to {@code recorded}, within its own layer,
 * so that they layer as any other value does.
 */
public final class TraceKeys {
    static final String RECORDED_WORD = "recorded";
    /** The value of a key that the trace supplies. */
    static final double RECORDED = -1;

    static final double RANDOM = -1;
    static final double WORST = -2;

    /** The time between samples. */
    public static final Amount INTERVALS = Amount.time(1000, Nanos.HOUR);

    /** The unit of a column, in nanoseconds. */
    public static final Choice<Long> UNITS = new Choice<>("unit", units());

    /** What a line that may be a loss is taken as. */
    public static final Choice<SampleChoice.Unclear> UNCLEAR_AS =
            new Choice<>("choice", words(SampleChoice.Unclear.values()));

    /** What a column of loss holds. */
    public static final Choice<SampleChoice.LossColumn> LOSS_COLUMNS =
            new Choice<>("choice", words(SampleChoice.LossColumn.values()));

    static final Setting<Optional<TraceFile>> FILE =
            Setting.of("file", new FileType(), Optional.empty(), "A ping log, irtt JSON, a table or a Mahimahi trace.");
    static final Setting<Double> START = Setting.of(
            "start",
            Amount.time(0, 3650 * Nanos.DAY).word("random", RANDOM).word("worst", WORST),
            RANDOM,
            "Where play begins. With random, runs and players are spread evenly over the recording.");
    private static final Setting<Double> INTERVAL =
            Setting.optional("interval", INTERVALS, "The time between samples, in place of the file's own times.");
    private static final Setting<String> COLUMN = Setting.optional(
            "column", new NameType(), "The name of a table's column of delays, or its number if there is no header.");
    private static final Setting<Long> UNIT = Setting.optional("unit", UNITS, "The unit of a table's delays.");
    private static final Setting<Long> TIME_UNIT = Setting.optional("time_unit", UNITS, "The unit of a table's times.");
    private static final Setting<Boolean> ONE_WAY =
            Setting.optional("one_way", Flag.TYPE, "Whether a table's delays are one way rather than round trips.");
    private static final Setting<String> HOST =
            Setting.optional("host", new NameType(), "The host to read where a file has several, or all.");
    private static final Setting<SampleChoice.Unclear> UNCLEAR =
            Setting.optional("unclear", UNCLEAR_AS, "What to do with a line or a cell that may or may not be a loss.");
    private static final Setting<SampleChoice.LossColumn> LOSS_COLUMN =
            Setting.optional("loss_column", LOSS_COLUMNS, "What a table's column of loss holds.");

    static final Block BLOCK = Block.of(
                    FILE, START, INTERVAL, COLUMN, UNIT, TIME_UNIT, ONE_WAY, HOST, UNCLEAR, LOSS_COLUMN)
            .orJust(FILE);

    private TraceKeys() {}

    private static Map<String, Long> units() {
        Map<String, Long> units = new LinkedHashMap<>();
        units.put("s", Nanos.SECOND);
        units.put("ms", Nanos.MILLI);
        units.put("us", 1000L);
        units.put("ns", 1L);
        return units;
    }

    static Optional<TraceFile> file(Values network) {
        return network.find(NetworkKeys.TRACE).flatMap(TraceKeys::chosen);
    }

    /** The file of a {@code trace} block, with the samples that the block chooses. */
    static Optional<TraceFile> chosen(Values trace) {
        SampleChoice choice = new SampleChoice(
                trace.find(HOST).orElse(""),
                trace.find(UNCLEAR).orElse(SampleChoice.Unclear.ASK),
                trace.find(LOSS_COLUMN).orElse(SampleChoice.LossColumn.AUTO));
        return trace.get(FILE).map(file -> file instanceof SampleChoice.Source source ? source.with(choice) : file);
    }

    private static <T extends Enum<T>> Map<String, T> words(T[] values) {
        Map<String, T> words = new LinkedHashMap<>();
        for (T value : values) {
            words.put(value.name().toLowerCase(Locale.ROOT), value);
        }
        return words;
    }

    static TraceFile.Hints hints(Values trace) {
        return new TraceFile.Hints(
                trace.find(INTERVAL).orElse(0.0).longValue(),
                trace.find(UNIT).orElse(0L),
                trace.find(TIME_UNIT).orElse(0L),
                trace.find(COLUMN).orElse(""),
                trace.find(ONE_WAY).orElse(false));
    }

    /** The keys that a trace written in this layer supplies. */
    static Values meaning(Values written) {
        ExpandedKeys keys = new ExpandedKeys(written.origin(NetworkKeys.TRACE));
        return file(written)
                .map(file -> file.isCapacity()
                        ? keys.set("bandwidth", RECORDED_WORD)
                        : keys.set("latency", RECORDED_WORD).set("jitter", "0").set("loss", RECORDED_WORD))
                .map(ExpandedKeys::read)
                .orElse(Values.NONE);
    }

    /** Reads the recording of one direction, and says whether all is well. Nothing else may read it until it is. */
    static boolean check(Values network, Reading reading) {
        Optional<String> problem = problem(network);
        problem.ifPresent(words -> reading.problem(network.origin(NetworkKeys.TRACE), "trace: " + words));
        return problem.isEmpty();
    }

    private static Optional<String> problem(Values network) {
        Values trace = network.find(NetworkKeys.TRACE).orElse(null);
        if (trace == null) {
            boolean wanted = TraceSettings.suppliesDelay(network)
                    || LossKeys.isRecorded(network.get(NetworkKeys.LOSS))
                    || network.get(NetworkKeys.BANDWIDTH) == RECORDED;
            return wanted ? Optional.of("none is given, so no key can be 'recorded'") : Optional.empty();
        }
        TraceFile file = chosen(trace).orElse(null);
        if (file == null) {
            return trace.has(FILE) ? Optional.empty() : Optional.of("give a 'file', as in { file: ping.txt }");
        }
        try {
            long length = file.read(hints(trace)).lengthNanos();
            return trace.get(START) < length
                    ? Optional.empty()
                    : Optional.of("'start' lies past the end of " + file.name() + ", at " + Range.exactly(length));
        } catch (BadValue bad) {
            return Optional.of(file.name() + ": " + bad.getMessage());
        }
    }

    private static final class FileType implements Type<Optional<TraceFile>> {
        @Override
        public Optional<TraceFile> read(Tree tree, Reading reading) {
            String path = textOf(tree);
            if (path.equalsIgnoreCase("off") || path.equalsIgnoreCase("false")) {
                return Optional.empty();
            }
            return Optional.of(reading.service(TraceFile.Locator.class)
                    .orElseThrow(() -> new BadValue("files cannot be read here"))
                    .find(path, tree.origin()));
        }

        @Override
        public Object write(Optional<TraceFile> file) {
            return file.map(TraceFile::name).orElse("off");
        }

        @Override
        public String describe() {
            return "the path of a recording, or off";
        }

        @Override
        public Map<String, Object> schema() {
            return Map.of("type", List.of("string", "boolean"));
        }
    }

    private static final class NameType implements Type<String> {
        @Override
        public String read(Tree tree, Reading reading) {
            return textOf(tree);
        }

        @Override
        public Object write(String name) {
            return name;
        }

        @Override
        public String describe() {
            return "a name in the file";
        }
    }
}

package dev.lagbench.scenarios.programs;

import dev.lagbench.measure.Meaning;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.node.ReportKind;
import dev.lagbench.programs.Watch;
import dev.lagbench.scenarios.yaml.OneLineText;
import dev.lagbench.settings.Amount;
import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Choice;
import dev.lagbench.settings.NamedBlocks;
import dev.lagbench.settings.Names;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The keys under {@code programs.watch}, and the metrics that they make. */
final class WatchKeys {
    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9_]*");
    private static final Pattern TAKEN =
            Pattern.compile("play_time|downtime|players_down|unreached_players|packets|bytes|delay|proxy_lateness");

    /** What a sample may be in, with what it comes to in its histogram. */
    private enum SampleUnit {
        US(Metric.Unit.MILLISECONDS, 0.001),
        MS(Metric.Unit.MILLISECONDS, 1),
        S(Metric.Unit.MILLISECONDS, 1000),
        MM(Metric.Unit.METRES, 0.001),
        CM(Metric.Unit.METRES, 0.01),
        M(Metric.Unit.METRES, 1),
        TICKS(Metric.Unit.TICKS, 1),
        NUMBER(Metric.Unit.NUMBER, 1);

        final Metric.Unit kept;
        final double scale;

        SampleUnit(Metric.Unit kept, double scale) {
            this.kept = kept;
            this.scale = scale;
        }
    }

    private static final Setting<Pattern> MATCH =
            Setting.optional("match", new RegularExpression(), "Each line in which this is found counts once.");
    private static final Setting<SampleUnit> UNIT = Setting.optional(
            "unit",
            Choice.of("unit", SampleUnit.values()),
            "Makes a histogram of the number in the pattern's first group.");
    private static final Setting<String> OF = Setting.optional(
            "of", new OneLineText(64), "Another watched counter, which this one's rate is a share of.");
    private static final Setting<Metric.Better> BETTER = Setting.optional(
            "better",
            Choice.of("direction", new Metric.Better[] {Metric.Better.LOWER, Metric.Better.HIGHER, Metric.Better.NEITHER
            }),
            "Which way is better. It is lower, unless the bench knows the name.");
    private static final Setting<Double> FOLD = Setting.of(
            "fold",
            Amount.time(0, Nanos.MINUTE),
            0.0,
            "A line that comes within this time of the last is the same event.");
    private static final Setting<String> FROM =
            Setting.of("from", Choice.of("program", List.of("client", "server")), "client", "Whose lines are read.");

    static final Setting<Map<String, Values>> WATCH = Setting.of(
            "watch",
            new NamedBlocks(
                    "a metric", Block.of(MATCH, UNIT, OF, BETTER, FOLD, FROM).shortFor(MATCH), Map.of()),
            Map.of(),
            "Metrics, which are read from the lines that the programs print.");

    private final Map<String, Values> all;

    private WatchKeys(Map<String, Values> all) {
        this.all = all;
    }

    /** Those that are wrong are problems of the reading, and are left out. */
    static List<Watch> read(Map<String, Values> all, Reading reading) {
        List<Watch> watches = new ArrayList<>();
        all.forEach((name, keys) -> {
            try {
                watches.add(new WatchKeys(all).watch(name, keys));
            } catch (BadValue bad) {
                reading.problem(keys.origin(), "watch." + name + ": " + bad.getMessage());
            }
        });
        return watches;
    }

    private Watch watch(String name, Values keys) {
        if (!NAME.matcher(name).matches()) {
            throw new BadValue("a metric's name takes only lower-case letters, digits and underscores");
        }
        if (TAKEN.matcher(name).matches()) {
            throw new BadValue("the bench measures this itself; choose another name");
        }
        Pattern pattern = keys.find(MATCH).orElseThrow(() -> new BadValue("give the pattern to look for, as 'match'"));
        Optional<Metric> known = ReportKind.allMetrics().stream()
                .filter(metric -> metric.name().equals(name))
                .findFirst()
                .or(() -> Stream.<Metric>of(Metrics.COMMANDS, Metrics.CORRECTIONS, Metrics.CONFIRM_TIME, Metrics.LEAD)
                        .filter(metric -> metric.name().equals(name))
                        .findFirst());
        Optional<SampleUnit> unit = keys.find(UNIT);
        Metric metric = unit.isPresent() ? histogram(name, keys, unit.get(), known) : counter(name, keys, known);
        if (unit.isPresent() && pattern.matcher("").groupCount() == 0) {
            throw new BadValue("with a unit, the pattern needs a group around the number, as in 'miss: ([0-9.]+)'");
        }
        return new Watch(
                metric,
                pattern,
                unit.map(each -> each.scale).orElse(1.0),
                keys.nanos(FOLD),
                keys.get(FROM).equals("server"));
    }

    private Metric counter(String name, Values keys, Optional<Metric> known) {
        if (known.orElse(null) instanceof Metric.Histogram) {
            throw new BadValue("the bench knows this name as a histogram; give a 'unit', or choose another name");
        }
        String base = keys.find(OF)
                .map(given -> Names.find(given, counters())
                        .filter(found -> !found.equals(name))
                        .orElseThrow(() ->
                                new BadValue("'of' has to name another watched counter, and '" + given + "' is none")))
                .or(() -> known.map(metric -> ((Metric.Counter) metric).base()).filter(counters()::contains))
                .orElse(null);
        return new Metric.Counter(name, base, false, help(keys), meaning(keys, known, true));
    }

    private Metric histogram(String name, Values keys, SampleUnit unit, Optional<Metric> known) {
        if (keys.has(OF)) {
            throw new BadValue("a histogram has no rate; give 'unit' or 'of', not both");
        }
        if (known.filter(metric -> !(metric instanceof Metric.Histogram same && same.unit() == unit.kept))
                .isPresent()) {
            throw new BadValue(
                    "the bench knows this name as something else than a histogram in this unit; choose another name");
        }
        Meaning meaning = meaning(keys, known, false);
        return new Metric.Histogram(
                name,
                unit.kept,
                help(keys),
                meaning.asSizeOf(counters().contains(meaning.sizeOf()) ? meaning.sizeOf() : null));
    }

    /** Whatever is watched is the user's own, and so is shown and gated. */
    private static Meaning meaning(Values keys, Optional<Metric> known, boolean counter) {
        Meaning usual = known.map(Metric::meaning).orElse(Meaning.own(Metric.Better.LOWER, counter));
        return Meaning.own(keys.find(BETTER).orElse(usual.better()), counter).asSizeOf(usual.sizeOf());
    }

    private static String help(Values keys) {
        return "From the " + keys.get(FROM) + "'s lines that match '"
                + keys.get(MATCH).pattern() + "'.";
    }

    private List<String> counters() {
        return all.keySet().stream()
                .filter(name -> !all.getOrDefault(name, Values.NONE).has(UNIT))
                .collect(Collectors.toList());
    }
}

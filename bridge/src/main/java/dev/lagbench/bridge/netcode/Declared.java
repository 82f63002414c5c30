package dev.lagbench.bridge.netcode;

import dev.lagbench.bridge.BadReply;
import dev.lagbench.bridge.Json;
import dev.lagbench.game.Rules;
import dev.lagbench.game.Verdict;
import dev.lagbench.measure.Cause;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.node.ReportKind;
import dev.lagbench.node.Style;
import dev.lagbench.scenario.StandardMetrics;
import dev.lagbench.settings.Nanos;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What netcode says of itself in answer to {@code hello}, apart from its settings. Immutable. */
final class Declared {
    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9_]{0,63}");
    private static final Set<ReportKind> COMPARING =
            EnumSet.of(ReportKind.MADE_INPUT, ReportKind.APPLIED, ReportKind.CONFIRMED);

    /** The first word of each of the bench's own metrics. */
    private static final Set<String> TAKEN = Stream.of(
                    List.of(Metrics.COMMANDS, Metrics.CORRECTIONS, Metrics.CONFIRM_TIME, Metrics.LEAD),
                    List.of(Metrics.PLAY_TIME, Metrics.DOWNTIME, Metrics.PLAYERS_DOWN),
                    Metrics.UP.all(),
                    ReportKind.allMetrics())
            .<Metric>flatMap(List::stream)
            .map(metric -> firstWord(metric.name()))
            .collect(Collectors.toSet());

    final boolean peers;
    final boolean reusable;
    final List<String> events;
    final List<String> presses;
    final OptionalLong settlingNanos;

    final Style style;
    final boolean commandsRideInInputs;
    final List<Verdict> refusals;
    private final Map<String, ReportKind> words = new LinkedHashMap<>();
    private final Map<String, Metric.Counter> counters = new LinkedHashMap<>();
    private final Map<String, Metric.Histogram> histograms = new LinkedHashMap<>();

    Declared(Json hello) {
        ChildAction keys = new ChildAction(hello);
        peers = ChildAction.named(
                "topology", keys.text("topology"), new TreeMap<>(Map.of("peers", true, "server", false)));
        reusable = keys.flag("reusable", false);
        style = keys.has("style") ? keys.choice("style", Style.values()) : Style.NUMBERED_INPUTS;
        commandsRideInInputs = keys.flag("commands_ride_in_inputs", false);
        settlingNanos = keys.has("settles_within")
                ? OptionalLong.of(keys.whole("settles_within", Nanos.SECOND, Nanos.HOUR))
                : OptionalLong.empty();
        events = keys.list("events").stream().map(Declared::name).distinct().toList();
        presses = keys.list("presses").stream().map(Declared::name).distinct().toList();
        if (peers && !events.isEmpty()) {
            throw new BadReply("only netcode with a server can have 'events'");
        }
        refusals = keys.list("refusals").stream()
                .map(Declared::name)
                .map(Verdict::refused)
                .toList();
        readWords(keys.list("reports"));
        keys.list("counters").forEach(this::readCounter);
        keys.list("histograms").forEach(this::readHistogram);
    }

    static String name(Json name) {
        if (!NAME.matcher(name.text()).matches()) {
            throw name.expected("a name of lower-case letters, digits and underscores");
        }
        return name.text();
    }

    private static String firstWord(String name) {
        return name.split("\\.", -1)[0];
    }

    private void readWords(List<Json> reports) {
        Map<String, ReportKind> known = new LinkedHashMap<>();
        ReportKind.known(peers).forEach(word -> known.put(word.key(), word));
        reports.forEach(report -> words.put(report.text(), ChildAction.named("report", report.text(), known)));
        ReportKind.problem(Set.copyOf(words.values()), peers).ifPresent(problem -> {
            throw new BadReply(problem);
        });
    }

    private String metricName(Json metric) {
        String name = metric.get("name").text();
        if (TAKEN.contains(firstWord(name))
                || fedByReports(name)
                || counters.containsKey(name)
                || histograms.containsKey(name)) {
            throw new BadReply("the name '" + name + "' is taken by another metric");
        }
        return name;
    }

    private boolean fedByReports(String name) {
        return StandardMetrics.fedBy(reports(), peers, style).stream()
                .anyMatch(metric -> firstWord(metric.name()).equals(firstWord(name)));
    }

    private void readCounter(Json counter) {
        String name = metricName(counter);
        String help = help(counter);
        int dot = name.lastIndexOf('.');
        Metric.Counter own;
        if (dot < 0) {
            own = Metric.counter(name(counter.get("name")), help);
            own = counter.get("base").present() ? own.per(earlier("base", counter.get("base"))) : own;
        } else if (NAME.matcher(name.substring(dot + 1)).matches()) {
            own = ChildAction.named("earlier counter", name.substring(0, dot), counters)
                    .part(name.substring(dot + 1), help);
        } else {
            throw counter.get("name").expected("lower-case letters, digits and underscores");
        }
        counters.put(name, better(counter).map(own::better).orElse(own));
    }

    private static Optional<Metric.Better> better(Json metric) {
        Map<String, Metric.Better> ways = new TreeMap<>(
                Map.of("lower", Metric.Better.LOWER, "higher", Metric.Better.HIGHER, "neither", Metric.Better.NEITHER));
        return Optional.of(metric.get("better"))
                .filter(Json::present)
                .map(way -> ChildAction.named("better", way.text(), ways));
    }

    private Metric.Counter earlier(String key, Json name) {
        Map<String, Metric.Counter> earlier = new LinkedHashMap<>(counters);
        for (Metric metric : StandardMetrics.fedBy(reports(), peers, style)) {
            if (metric instanceof Metric.Counter counter) {
                earlier.put(counter.name(), counter);
            }
        }
        earlier.put(Metrics.COMMANDS.name(), Metrics.COMMANDS);
        if (makes(ReportKind.CORRECTED) || makes(ReportKind.REWOUND)) {
            earlier.put(Metrics.CORRECTIONS.name(), Metrics.CORRECTIONS);
        }
        return ChildAction.named(key, name.text(), earlier);
    }

    private void readHistogram(Json histogram) {
        Map<String, Metric.Unit> units = new LinkedHashMap<>();
        Arrays.stream(Metric.Unit.values()).forEach(unit -> units.put(unit.symbol(), unit));
        Metric.Unit unit = ChildAction.named("unit", histogram.get("unit").text(), units);
        String name = metricName(histogram);
        Metric.Histogram own = Metric.histogram(name(histogram.get("name")), unit, help(histogram));
        own = histogram.get("size_of").present() ? own.sizeOf(earlier("size_of", histogram.get("size_of"))) : own;
        histograms.put(name, better(histogram).map(own::better).orElse(own));
    }

    private static String help(Json metric) {
        return metric.get("help").present() ? metric.get("help").text() : "";
    }

    boolean makes(ReportKind word) {
        return words.containsKey(word.key());
    }

    /** Whether both ends report their states by number, so that causes can be traced and agreement checked. */
    boolean compares() {
        return COMPARING.stream().allMatch(this::makes);
    }

    Set<ReportKind> reports() {
        return Set.copyOf(words.values());
    }

    List<Metric> ownMetrics() {
        return Stream.<Metric>concat(counters.values().stream(), histograms.values().stream())
                .toList();
    }

    Cause cause(Cause cause) {
        if (!StandardMetrics.causes(peers, commandsRideInInputs).contains(cause)) {
            throw new BadReply(
                    cause == Cause.COMMAND_LATE
                            ? "a command that rides in an input cannot be late by itself"
                            : "that cause is only for "
                                    + (cause == Cause.PEER_BEHIND ? "peers" : "the model 'intent'"));
        }
        return cause;
    }

    ReportKind word(String name) {
        ReportKind word = words.get(name);
        if (word == null) {
            throw new BadReply("'" + name + "' is no act of this end, and is not among the declared 'reports'");
        }
        return word;
    }

    Metric.Counter counter(String name) {
        Metric.Counter counter = ChildAction.named("counter", name, counters);
        if (counters.keySet().stream().anyMatch(other -> other.startsWith(name + "."))) {
            throw new BadReply("'" + name + "' is the sum of its parts; count one of those");
        }
        return counter;
    }

    Metric.Histogram histogram(String name) {
        return ChildAction.named("histogram", name, histograms);
    }

    Verdict refusal(String reason, Rules rules) {
        Verdict verdict = Verdict.refused(reason);
        if (!refusals.contains(verdict) && !rules.refusals().contains(reason)) {
            throw new BadReply("the reason '" + reason + "' is not among the declared 'refusals'");
        }
        return verdict;
    }
}

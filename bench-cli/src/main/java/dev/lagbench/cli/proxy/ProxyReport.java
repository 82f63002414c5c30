package dev.lagbench.cli.proxy;

import dev.lagbench.analysis.expect.Expectation;
import dev.lagbench.analysis.expect.Experiment;
import dev.lagbench.analysis.expect.Judgement;
import dev.lagbench.analysis.expect.ReportSpec;
import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.exec.Warnings;
import dev.lagbench.link.config.Network;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.programs.proxy.Proxy;
import dev.lagbench.reports.document.Figures;
import dev.lagbench.results.Catalog;
import dev.lagbench.results.Distribution;
import dev.lagbench.results.Results;
import dev.lagbench.results.Tally;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Nanos;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Makes the usual report of what a proxy carried, as one run of one player. */
record ProxyReport(ProxyScenario scenario, ProxyAddresses addresses, ProxyLinks links, long nanos, long turnedAway) {
    private static final Metric.Counter DROPS = Metric.counter(
                    "proxy_drops", "Datagrams and connections that the proxy had no room for, or could not send.")
            .better(Metric.Better.LOWER);

    private static final Catalog CATALOG = new Catalog(Stream.of(
                    List.<Metric>of(Metrics.PLAY_TIME),
                    Metrics.UP.all(),
                    Metrics.DOWN.all(),
                    List.<Metric>of(DROPS, Proxy.LATENESS))
            .flatMap(List::stream)
            .toList());

    // In microseconds, as lateness is recorded. The first is about a third of a frame, and the second three frames.
    private static final long LATE = 5_000;
    private static final long VERY_LATE = 50_000;

    /** The first few messages wait for classes to load, on any machine. */
    private static final long FEWEST_LATE = 10;

    ScenarioReport build() {
        long millis = nanos / Nanos.MILLI;
        links.meter.of(Metrics.PLAY_TIME).add(millis);
        links.meter.of(DROPS).add(turnedAway);
        Tally tally = links.meter.toTally(CATALOG, millis);
        Results results = Results.ofRun(1, Map.of(scenario.group().name(), tally), List.of(), links.touched);
        List<Expectation> lines = scenario.experiment().expectations();
        ScenarioReport judged =
                spec(lines.stream().filter(this::canJudge).toList()).report(results);
        return new ScenarioReport(
                judged.name(),
                nanos,
                judged.seed(),
                judged.repeatable(),
                judged.settings(),
                judged.total(),
                judged.groups(),
                Stream.concat(
                                judged.expectations().stream(),
                                lines.stream().filter(line -> !canJudge(line)).map(this::unmeasured))
                        .toList(),
                warnings(tally, judged.warnings()),
                judged.violations(),
                judged.worst());
    }

    private ReportSpec spec(List<Expectation> lines) {
        ReportSpec usual =
                ReportSpec.of(new Experiment(scenario.lasting(nanos), Map.of(), lines, List.of(), List.of()));
        // The warnings that no packet could lift are about scripts and netcode.
        List<Warnings.Warning> idleFaults = Warnings.possible(scenario.unending()).all().stream()
                .filter(warning -> warning.unlessTouched() != null && links.wasDialled())
                .toList();
        return new ReportSpec(
                usual.name(),
                settings(),
                nanos,
                1,
                usual.seed(),
                usual.groups(),
                CATALOG.all(),
                lines,
                List.of(),
                false,
                false,
                usual.workPerRun(),
                new Warnings(idleFaults));
    }

    private Map<String, Object> settings() {
        Map<String, Object> settings = new LinkedHashMap<>(scenario.experiment().settings());
        settings.keySet().retainAll(List.of("name", "duration", "runs", "seed", "network", "timeline", "expect"));
        settings.put("name", scenario.name());
        settings.put("duration", Dimension.TIME.format((double) nanos));
        settings.put("runs", 1L);
        settings.put("network", Network.TYPE.write(scenario.network()));
        Map<String, Object> proxy = new LinkedHashMap<>();
        proxy.put("to", ProxyAddresses.text(addresses.to()));
        proxy.put("listen", ProxyAddresses.text(addresses.listen()));
        settings.put("proxy", proxy);
        return settings;
    }

    private boolean isAboutTheLink(Expectation line) {
        return CATALOG.has(line.metric())
                && (line.group() == null || line.group().equals(scenario.group().name()));
    }

    /** With no traffic, a limit on losses would hold for no good reason. */
    private boolean canJudge(Expectation line) {
        return isAboutTheLink(line) && links.wasAnswered();
    }

    private Judgement unmeasured(Expectation line) {
        String why = isAboutTheLink(line) ? "nothing crossed both ways" : "a proxy sees only its own link";
        return new Judgement(
                line,
                OptionalDouble.empty(),
                Optional.empty(),
                false,
                false,
                true,
                OptionalInt.empty(),
                "nothing was measured: " + why);
    }

    private List<String> warnings(Tally tally, List<String> ofTheLink) {
        List<String> all = new ArrayList<>();
        if (!links.wasDialled()) {
            all.add("nothing crossed the proxy; connect the client to " + ProxyAddresses.text(addresses.listen()));
        } else if (!links.wasAnswered()) {
            all.add("nothing came back to a client; see that a server is listening on "
                    + ProxyAddresses.text(addresses.to()));
        }
        lateness(tally.distribution(Proxy.LATENESS.name())).ifPresent(all::add);
        if (turnedAway > 0) {
            all.add("the proxy itself dropped " + Figures.count(turnedAway) + " datagrams or connections, which it had"
                    + " no room for or could not send; they are not counted as lost");
        }
        all.addAll(scenario.ignored());
        if (!scenario.experiment().expectations().stream().allMatch(this::isAboutTheLink)) {
            all.add("an 'expect' line that a proxy cannot measure fails; --set expect=off drops the scenario's lines");
        }
        all.addAll(ofTheLink);
        return all;
    }

    static Optional<String> lateness(Distribution lateness) {
        long late = lateness.countAbove(LATE);
        if (lateness.countAbove(VERY_LATE) == 0 && (late < FEWEST_LATE || late * 100 < lateness.count())) {
            return Optional.empty();
        }
        return Optional.of("this machine made the proxy late, so the link was worse than the report shows: "
                + Figures.count(late) + " of " + Figures.counted(lateness.count(), "message") + " left over "
                + LATE / 1000 + "ms late, and the worst " + Figures.count(lateness.quantile(1) / 1000) + "ms late");
    }
}

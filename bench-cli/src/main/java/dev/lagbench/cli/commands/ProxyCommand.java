package dev.lagbench.cli.commands;

import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.cli.console.ErrorReporter;
import dev.lagbench.cli.console.ExitStatus;
import dev.lagbench.cli.console.Streams;
import dev.lagbench.cli.options.OutputOptions;
import dev.lagbench.cli.options.ProxyOptions;
import dev.lagbench.cli.proxy.ProxyAddresses;
import dev.lagbench.cli.proxy.ProxyScenario;
import dev.lagbench.cli.proxy.ProxySession;
import dev.lagbench.cli.proxy.StopSignal;
import dev.lagbench.reports.Summary;
import dev.lagbench.reports.document.Document;
import dev.lagbench.reports.json.ReportJson;
import dev.lagbench.reports.store.ResultsFolder;
import dev.lagbench.reports.text.TerminalRenderer;
import dev.lagbench.scenarios.SettingOverride;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code bench proxy}. */
@Command(
        name = "proxy",
        description = "Put a simulated link between a real client and its server, over UDP and TCP.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {
            "%nIt runs until Ctrl-C, or for --duration, and then writes a report.",
            "%nExamples:",
            "  bench proxy --to 127.0.0.1:7777 --listen 7778 --preset 4g",
            "  bench proxy --to 127.0.0.1:7777 --listen 0.0.0.0:7778 --latency 150ms --loss 2%%",
            "  bench proxy tunnel.yaml --to 127.0.0.1:7777 --duration 5min"
        })
public final class ProxyCommand implements Callable<Integer> {
    private final Streams streams;

    @Parameters(
            paramLabel = "SCENARIO",
            arity = "0..1",
            description = "A file or a bundled name, for its network and its timeline.")
    @Nullable
    String named;

    @Option(names = "--to", paramLabel = "HOST:PORT", required = true, order = 1, description = "The server.")
    String to = "";

    @Option(
            names = "--listen",
            paramLabel = "[HOST:]PORT",
            order = 2,
            description = "Where clients connect. Default: a free port on 127.0.0.1.")
    String listen = "0";

    @Option(names = "--preset", paramLabel = "NAME", order = 3, description = "A named link, such as 4g.")
    @Nullable
    String preset;

    @Mixin
    ProxyOptions settings = new ProxyOptions();

    @Mixin
    OutputOptions output = new OutputOptions();

    public ProxyCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        ProxyAddresses addresses = ProxyAddresses.parse(listen, to);
        List<SettingOverride> changes = new ArrayList<>(settings.changes());
        if (preset != null) {
            // First, so that the other options change the preset wherever they were typed.
            changes.add(0, SettingOverride.shortcut("--preset", "network.preset", preset));
        }
        ProxyScenario scenario = ProxyScenario.load(named, changes);
        ResultsFolder.check(output.folder, List.of(scenario.name()));
        return StopSignal.during(stop -> {
            // After Ctrl-C the process ends with this work, so a failure is told here.
            try {
                return publish(new ProxySession(scenario, streams).play(addresses, stop));
            } catch (IOException | RuntimeException | Error failure) {
                return new ErrorReporter(streams.err()).of(failure);
            }
        });
    }

    private int publish(ScenarioReport report) throws IOException {
        Document document = Summary.of(report);
        Path folder = ResultsFolder.write(output.folder, report, document, Map.of());
        streams.out()
                .print(
                        output.json
                                ? ReportJson.of(report)
                                : TerminalRenderer.of(document, streams.colour())
                                        + OutputOptions.whereabouts(folder, "report.html"));
        streams.out().flush();
        return report.passed() ? ExitStatus.PASSED : ExitStatus.FAILED;
    }
}

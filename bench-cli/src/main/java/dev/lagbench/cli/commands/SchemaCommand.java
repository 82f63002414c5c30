package dev.lagbench.cli.commands;

import dev.lagbench.cli.console.Streams;
import dev.lagbench.reports.json.ReportJson;
import dev.lagbench.scenarios.load.Scenarios;
import picocli.CommandLine.Command;

/** {@code bench schema}. */
@Command(
        name = "schema",
        description = "Print the JSON Schema of a scenario, for editors.",
        footer = {"%nExample:", "  bench schema > " + SchemaCommand.FILE_NAME})
public final class SchemaCommand implements Runnable {
    static final String FILE_NAME = "lagbench.schema.json";

    private final Streams streams;

    public SchemaCommand(Streams streams) {
        this.streams = streams;
    }

    static String json() {
        return ReportJson.ofPlain(Scenarios.schema());
    }

    @Override
    public void run() {
        streams.out().print(json());
    }
}

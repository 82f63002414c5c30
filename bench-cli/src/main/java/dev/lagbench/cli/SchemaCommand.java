package dev.lagbench.cli;

import dev.lagbench.reports.ReportJson;
import dev.lagbench.scenarios.load.Scenarios;
import picocli.CommandLine.Command;

/** {@code bench schema}. */
@Command(
        name = "schema",
        description = "Print the JSON Schema of a scenario, for editors.",
        footer = {"%nExample:", "  bench schema > " + SchemaCommand.FILE_NAME})
final class SchemaCommand implements Runnable {
    static final String FILE_NAME = "lagbench.schema.json";

    private final Streams streams;

    SchemaCommand(Streams streams) {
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

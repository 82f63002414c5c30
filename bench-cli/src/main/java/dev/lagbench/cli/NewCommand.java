package dev.lagbench.cli;

import dev.lagbench.reports.Terminal;
import dev.lagbench.scenarios.Scenarios;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code bench new}. */
@Command(
        name = "new",
        description = "Write a commented starter scenario. It never overwrites.",
        footer = {
            "%nThe schema that editors use to check it goes beside it, as " + SchemaCommand.FILE_NAME + ".",
            "%nExample:",
            "  bench new lobby.yaml"
        })
final class NewCommand implements Callable<Integer> {
    private final Streams streams;

    @Parameters(
            paramLabel = "FILE",
            arity = "0..1",
            description = "Default: ${DEFAULT-VALUE}. A name with no extension gets .yaml.")
    Path named = Path.of("scenario.yaml");

    NewCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        if (Files.isDirectory(named)) {
            throw new IOException(named + " is a folder; name a file, such as " + named.resolve("scenario.yaml"));
        }
        // A run of a folder finds scenarios by their extension.
        Path file = String.valueOf(named.getFileName()).contains(".") ? named : Path.of(named + ".yaml");
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new IOException(file + " already exists; choose another name");
        }
        create(file, Scenarios.starter(SchemaCommand.FILE_NAME));
        Path schema = file.resolveSibling(SchemaCommand.FILE_NAME);
        if (!Files.exists(schema, LinkOption.NOFOLLOW_LINKS)) {
            create(schema, SchemaCommand.json());
        }
        streams.out().println("Play it with: bench run " + Terminal.safe(forShell(file.toString())));
        return Exit.PASSED;
    }

    private void create(Path file, String text) throws IOException {
        try {
            Path folder = file.toAbsolutePath().resolveSibling("");
            if (!Files.exists(folder)) {
                Files.createDirectories(folder);
            }
            Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
        } catch (IOException failure) {
            String reason = failure instanceof AccessDeniedException ? "permission denied" : failure.getMessage();
            throw new IOException("cannot write " + file + ": " + reason, failure);
        }
        streams.out().println("Wrote " + Terminal.safe(file.toString()));
    }

    private static String forShell(String path) {
        String argument = path.startsWith("-") ? "./" + path : path;
        return argument.matches("[\\p{L}\\p{N}_./-]+") ? argument : "'" + argument.replace("'", "'\\''") + "'";
    }
}

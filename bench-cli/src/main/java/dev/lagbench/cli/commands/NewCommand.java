package dev.lagbench.cli.commands;

import dev.lagbench.cli.console.ExitStatus;
import dev.lagbench.cli.console.Streams;
import dev.lagbench.reports.document.Terminal;
import dev.lagbench.scenarios.load.Scenarios;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code bench new}. */
@Command(
        name = "new",
        description = "Write a commented starter scenario. It never overwrites.",
        footer = {
            "%nThe schema that editors use to check it goes beside it, as " + SchemaCommand.FILE_NAME + ".",
            "%nExamples:",
            "  bench new lobby.yaml",
            "  bench new --game java",
            "  bench new --netcode js",
            "  bench new --programs"
        })
public final class NewCommand implements Callable<Integer> {
    private final Streams streams;

    @Parameters(
            paramLabel = "FILE",
            arity = "0..1",
            description = "Default: ${DEFAULT-VALUE}. A name with no extension gets .yaml.")
    Path named = Path.of("scenario.yaml");

    @Option(
            names = "--game",
            paramLabel = "LANGUAGE",
            description = "Write a game of your own beside it, in java, js or python.")
    @Nullable
    String language;

    @Option(
            names = "--netcode",
            paramLabel = "LANGUAGE",
            description = "Write a client and a server of your own beside it, in java, js or python.")
    @Nullable
    String netcode;

    @Option(
            names = "--programs",
            description = "Write a server and a client beside it, for Node, to replace with the ones that you ship.")
    boolean programs;

    public NewCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        if (Collections.frequency(List.of(programs, language != null, netcode != null), true) > 1) {
            throw new IOException("--programs, --game and --netcode write different starters; choose one");
        }
        if (Files.isDirectory(named)) {
            throw new IOException(named + " is a folder; name a file, such as " + named.resolve("scenario.yaml"));
        }
        // A run of a folder finds scenarios by their extension.
        Path file = String.valueOf(named.getFileName()).contains(".") ? named : Path.of(named + ".yaml");
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new IOException(file + " already exists; choose another name");
        }
        if (programs) {
            createWithGame(file, StarterGame.programs());
        } else if (netcode != null) {
            createWithGame(file, StarterGame.in("netcode", netcode));
        } else if (language == null) {
            create(file, Scenarios.starter(SchemaCommand.FILE_NAME));
            createSchema(file);
        } else {
            createWithGame(file, StarterGame.in("game", language));
        }
        streams.out().println("Play it with: bench run " + Terminal.safe(forShell(file.toString())));
        return ExitStatus.PASSED;
    }

    private void createSchema(Path file) throws IOException {
        Path schema = file.resolveSibling(SchemaCommand.FILE_NAME);
        if (!Files.exists(schema, LinkOption.NOFOLLOW_LINKS)) {
            create(schema, SchemaCommand.json());
        }
    }

    /** No schema goes with it, since none knows the game's own keys. */
    private void createWithGame(Path file, StarterGame starter) throws IOException {
        for (String name : starter.sources().keySet()) {
            Path source = file.resolveSibling(name);
            if (Files.exists(source, LinkOption.NOFOLLOW_LINKS) || source.equals(file)) {
                throw new IOException(source + " is taken, and the starter needs that name; use another folder");
            }
        }
        for (Map.Entry<String, String> source : starter.sources().entrySet()) {
            create(file.resolveSibling(source.getKey()), source.getValue());
        }
        create(file, starter.scenario());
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

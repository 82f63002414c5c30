package dev.lagbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.cli.console.Streams;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs the command line in this process, with its files and results in one folder. */
public record Bench(Path folder) {
    /** What a command printed, and its exit status. */
    public record Outcome(int status, String out, String err) {
        public Outcome exits(int expected) {
            assertThat(status).as("exit status, after:%n%s%s", out, err).isEqualTo(expected);
            return this;
        }

        /** Bad input: status 2, a message with these parts, no stack trace and no results. */
        public void isRefused(String... parts) {
            exits(2);
            assertThat(err).contains(parts).doesNotContain("\tat ", "Exception");
            assertThat(out).isEmpty();
        }

        public JsonNode json() {
            return JsonMapper.shared().readTree(out);
        }
    }

    /** Runs a command that writes no results. */
    public static Outcome call(Object... args) {
        return call(false, Map.of(), args);
    }

    public static Outcome call(boolean terminal, Map<String, String> environment, Object... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Streams streams = Streams.of(
                new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8), terminal, terminal, environment);
        int status =
                Main.execute(streams, Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
        return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** Runs a command with {@code --out} set to {@link #results}. */
    public Outcome play(Object... args) {
        return call(Stream.concat(Arrays.stream(args), Stream.of("--out", results()))
                .toArray());
    }

    public Path results() {
        return folder.resolve("results");
    }

    public Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    /** The text of every file among the results, by relative path. */
    public Map<String, String> resultFiles() throws IOException {
        Map<String, String> files = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(results())) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                files.put(results().relativize(file).toString().replace('\\', '/'), Files.readString(file));
            }
        }
        return files;
    }
}

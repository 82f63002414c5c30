package dev.lagbench.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.cli.Bench;
import dev.lagbench.cli.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NewCommandTest {
    @TempDir
    Path folder;

    @Test
    void theStarterPassesAndPointsAtTheSchemaBesideIt() throws IOException {
        Bench.call("new", folder.resolve("deep/lobby")).exits(0);
        Path file = folder.resolve("deep/lobby.yaml");
        assertThat(Files.readAllLines(file).get(0))
                .startsWith("# yaml-language-server: $schema=")
                .endsWith("lagbench.schema.json");
        assertThat(folder.resolve("deep/lagbench.schema.json"))
                .hasContent(Bench.call("schema").out());
        assertThat(new Bench(folder).play("run", file, "--json").exits(0).json().get("expectations"))
                .isNotEmpty();
    }

    @Test
    void itNeverOverwrites() throws IOException {
        Path mine = new Bench(folder).write("mine.yaml", "mine");
        Path schema = new Bench(folder).write("lagbench.schema.json", "{}");
        Bench.call("new", mine).isRefused("already exists");
        Bench.call("new", folder.resolve("mine")).isRefused("already exists");
        Bench.call("new", mine.resolve("below.yaml")).isRefused("cannot write");
        Bench.call("new", folder).isRefused("is a folder");
        Bench.call("new", folder.resolve("other.yaml")).exits(0);
        assertThat(mine).hasContent("mine");
        assertThat(schema).hasContent("{}");
    }

    @Test
    void theProgramsStarterPlaysAsItIs() {
        Programs.need("node");
        Path file = folder.resolve("deep/mine.yaml");
        assertThat(Bench.call("new", "--programs", file).exits(0).out())
                .contains("server.mjs", "client.mjs", "Play it with: bench run ");
        assertThat(new Bench(folder)
                        .play("run", file, "--runs", 1, "--duration", "2s")
                        .exits(0)
                        .out())
                .contains("mine", "snapshots.per_minute", "corrections.rate", "miss_size.p50");
    }

    @Test
    void theProgramsStarterWritesNothingIfANameIsTaken() throws IOException {
        Path mine = new Bench(folder).write("server.mjs", "mine");
        Path file = folder.resolve("scenario.yaml");
        Bench.call("new", "--programs", file).isRefused("server.mjs is taken");
        Bench.call("new", "--programs", folder.resolve("deep/client.mjs")).isRefused("client.mjs is taken");
        Bench.call("new", "--programs", "--game", "js", file).isRefused("choose one");
        assertThat(mine).hasContent("mine");
        assertThat(folder.toFile().list()).containsExactly("server.mjs");
    }

    @Test
    void theSuggestedCommandIsQuoted() {
        assertThat(Bench.call("new", folder.resolve("it's $mine.yaml")).exits(0).out())
                .contains("bench run '", "it'\\''s $mine.yaml'");
    }
}

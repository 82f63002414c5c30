package dev.lagbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.cli.Bench.Outcome;
import dev.lagbench.cli.console.ErrorReporter;
import dev.lagbench.cli.console.Streams;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    @ParameterizedTest
    @ValueSource(strings = {"run", "new", "list", "schema", "completion"})
    void eachCommandIsListedAndHasHelpWithAnExample(String command) {
        assertThat(Bench.call("--help").exits(0).out()).contains("\n  " + command + " ", "Examples:");
        Outcome help = Bench.call(command, "--help").exits(0);
        assertThat(help.out()).contains("Usage: bench " + command, "Example").doesNotContain("%n", "%%", "${");
        assertThat(Bench.call("help", command).exits(0).out()).isEqualTo(help.out());
    }

    @Test
    void theVersionIsTheBuilds() throws IOException {
        String version = Bench.call("--version").exits(0).out().strip().replace("Lagbench ", "");
        assertThat(Files.readString(Path.of("pom.xml")))
                .containsIgnoringWhitespaces("<version>" + version + "</version></parent>");
    }

    @Test
    void misuseIsRefusedWithAHint() {
        Bench.call().isRefused("Commands:", "Examples:");
        Bench.call("runn", "x").isRefused("did you mean 'run'?");
        Bench.call("rnu").isRefused("unknown command 'rnu'; did you mean 'run'?");
        Bench.call("phone.yaml").isRefused("unknown command 'phone.yaml'", "Allowed: run");
        Bench.call("run").isRefused("SCENARIO", "bench run --help");
        Bench.call("list", "maps").isRefused("maps", "metrics");
    }

    @Test
    void listShowsEverythingOrOneTopic() {
        assertThat(Bench.call("list").exits(0).out()).contains("dash-on-4g", "replay", "walker", "timeouts.ack_lost");
        assertThat(Bench.call("list", "scenarios").out()).contains("% ").doesNotContain("%%");
        assertThat(Bench.call("list", "presets").exits(0).out()).contains("bad-wifi", "unreal-bad", "estimate");
        assertThat(Bench.call("list", "Games").exits(0).out())
                .contains("arena", "walker")
                .doesNotContain("dash-on-4g");
    }

    @Test
    void theSchemaIsJson() {
        assertThat(Bench.call("schema").exits(0).json().get("properties").propertyNames())
                .contains("network", "players", "expect");
    }

    @Test
    void completionKnowsCommandsAndOptions() {
        assertThat(Bench.call("completion").exits(0).out()).contains("_picocli_bench_run", "--latency");
    }

    @Test
    void aCrashExitsThreeWithItsTrace() {
        assertThat(new ErrorReporter(new PrintStream(err)).of(new IllegalStateException("planted")))
                .isEqualTo(3);
        assertThat(err.toString(UTF_8)).contains("planted", "\tat ");
    }

    @Test
    void anErrorOfTheJvmExitsThreeAndNotOne() {
        assertThat(schemaTo(new OutputStream() {
                    @Override
                    public void write(int b) {
                        throw new OutOfMemoryError();
                    }
                }))
                .isEqualTo(3);
        assertThat(err.toString(UTF_8)).contains("-Xmx").doesNotContain("\tat ");
    }

    @Test
    void outputThatCannotBeWrittenIsNoSuccess() {
        assertThat(schemaTo(new OutputStream() {
                    @Override
                    public void write(int b) throws IOException {
                        throw new IOException("No space left on device");
                    }
                }))
                .isEqualTo(2);
        assertThat(err.toString(UTF_8)).contains("standard output");
    }

    private int schemaTo(OutputStream out) {
        return Main.execute(new Streams(new PrintStream(out), new PrintStream(err), false, false), "schema");
    }
}

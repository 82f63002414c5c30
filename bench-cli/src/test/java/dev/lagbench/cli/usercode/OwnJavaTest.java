package dev.lagbench.cli.usercode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.cli.Bench;
import java.io.IOException;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** A user's own Java, through the command line. */
class OwnJavaTest {
    /** What is planted stands on line 7. */
    private static final String GAME = """
            import dev.lagbench.game.*;
            public class Mine implements GameType {
                double hidden;
                public Game create(dev.lagbench.settings.Values settings, Declarations declare) {
                    declare.script(java.util.Map.of("move", "wander"));
                    return (me, controls, step) -> {
                        %s
                        me.move(controls.stickX() / 10, 0, controls.stickZ() / 10);
                    };
                }
            }
            """;

    /** A built-in model's ends, with no declarations but its settings and refusals. */
    private static final String NETCODE = """
            import dev.lagbench.game.*;
            import dev.lagbench.measure.*;
            import dev.lagbench.node.*;
            import dev.lagbench.settings.*;
            import java.util.*;
            public class Net implements NetcodeType {
                final NetcodeType inner = new dev.lagbench.netcode.%s();
                public Block settings(Rules rules) { return inner.settings(rules); }
                public boolean serverless() { return inner.serverless(); }
                public Netcode create(Values values, Rules rules) { return inner.create(values, rules); }
                %s
            }
            """;

    private static final String EVERY_REPORT =
            "public Set<ReportKind> reports() { return Set.copyOf(ReportKind.known(serverless())); }";

    private Bench bench;

    @BeforeEach
    void open(@TempDir Path folder) {
        bench = new Bench(folder);
    }

    private Bench.Outcome playGame(String planted) throws IOException {
        bench.write("Mine.java", GAME.formatted(planted));
        return bench.play("run", bench.write("s.yaml", "runs: 2\ngame: { source: Mine.java }\n"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "hidden += (controls.stickX() - hidden) / 4; me.move(hidden, 0, 0);",
                "me.move(System.currentTimeMillis() % 1000 / 1e5, 0, 0);",
                "me.move(Math.random() < 0.5 ? 0 : 0.01, 0, 0);",
                "me.move(Math.random() / 100, 0, 0);"
            })
    void aMistakeIsNamed(String planted) throws IOException {
        assertThat(playGame(planted).exits(1).out())
                .contains("unrepeatable_step", "'position'")
                .doesNotContain("undeclared_write");
    }

    @Test
    void anExceptionNamesTheLineTheRunAndTheTick() throws IOException {
        assertThat(playGame("if (step.tick() == 400) { Integer.parseInt(\"x\"); }")
                        .exits(3)
                        .err())
                .contains("run 1 of 's', player 1, tick 400, at 3.", "NumberFormatException", "(Mine.java:7)")
                .doesNotContain("dev.lagbench", "Integer.java");
    }

    /** The page needs the worst run recorded, and of two that is known only afterwards. */
    @ParameterizedTest
    @CsvSource({"1, 1", "2, 3"})
    void anOnlyRunIsPlayedOnce(int runs, int plays) throws IOException {
        Path log = bench.write("plays.txt", "");
        bench.write("Mine.java", GAME.formatted("""
                if (step instanceof Simulation && step.authoritative() && step.tick() == 200) try {
                    java.nio.file.Files.writeString(java.nio.file.Path.of(java.net.URI.create("%s")), "x",
                            java.nio.file.StandardOpenOption.APPEND);
                } catch (java.io.IOException failed) { throw new AssertionError(failed); }
                """.formatted(log.toUri())));

        bench.play("run", bench.write("s.yaml", "duration: 2s\ngame: { source: Mine.java }"), "--runs", runs)
                .exits(0);

        assertThat(log).hasContent("x".repeat(plays));
    }

    @Test
    void aFieldThatIsNoNumberIsNamed() throws IOException {
        assertThat(playGame("if (step.tick() == 400) { me.move(Double.NaN, 0, 0); }")
                        .exits(3)
                        .err())
                .contains("tick 400", "'position' has become NaN");
    }

    @Test
    void aCompilerErrorShowsItsLine() throws IOException {
        playGame("me.jump();").isRefused("Mine.java:7:15: cannot find symbol", "me.jump();", "^");
    }

    @Test
    void pathsAreRelativeToTheFileThatHoldsThem() throws IOException {
        bench.write("base/Mine.java", "\uFEFF" + GAME.formatted("").replace("\n", "\r\n"));
        bench.write("base/_game.yaml", "game: { source: Mine.java }");
        Path scenario = bench.write("s.yaml", "extends: base/_game.yaml\nruns: 1\ngame: { drift: 0 }");
        JsonNode game = bench.play("run", scenario, "--json").exits(0).json().at("/scenario/game");
        assertThat(game.get("source").asString()).isEqualTo("base/Mine.java");
        assertThat(game.has("name")).isFalse();
        assertThat(bench.play("run", scenario, "--set", "game=kart").exits(0).out())
                .contains("on kart");
    }

    @Test
    void shardsOfDifferentSourcesDoNotMerge() throws IOException {
        Path scenario = bench.write("s.yaml", "runs: 2\ngame: { source: Mine.java }");
        for (int shard = 1; shard <= 2; shard++) {
            bench.write("Mine.java", GAME.formatted("me.move(0, 0, 0);".repeat(shard)));
            bench.play("run", scenario, "--shard", shard + "/2").exits(0);
        }
        bench.play("merge", bench.results()).isRefused("different sources");
    }

    @Test
    void aClassComesFromItsClassPath() throws IOException {
        String source = bench.write("lib/Mine.java", GAME.formatted("")).toString();
        ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source);
        bench.play("run", bench.write("s.yaml", "runs: 1\ngame: { class: Mine, classpath: lib }"))
                .exits(0);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{ class: Nope }|there is no class 'Nope'",
                "{ class: java.lang.String }|must implement dev.lagbench.game.GameType",
                "{ source: Nope.java }|Nope.java; expected the path of a .java file",
                "{ source: s.yaml }|expected a .java file",
                "{ name: kart, class: A }|give 'class' or 'name', not both",
                "{ classpath: . }|needs 'class' or 'source'"
            })
    void badKeysAreRefused(String game, String message) throws IOException {
        bench.play("run", bench.write("s.yaml", "game: " + game)).isRefused(message);
    }

    @ParameterizedTest
    @CsvSource({
        "replay, replay.ReplayModel",
        "tick, tick.TickModel",
        "intent, intent.IntentModel",
        "peer, peer.PeerModel"
    })
    void aBuiltInModelMeasuresTheSameWhenItIsLoadedAsAUsers(String name, String model) throws IOException {
        bench.write("Net.java", NETCODE.formatted(model, """
                public Style style() { return inner.style(); }
                public Set<ReportKind> reports() { return inner.reports(); }
                public boolean commandsRideInInputs() { return inner.commandsRideInInputs(); }
                public List<Metric> ownMetrics() { return inner.ownMetrics(); }
                public List<Metric> unmeasured() { return inner.unmeasured(); }
                public List<Verdict> refusals() { return inner.refusals(); }
                public List<Metric> switchedOff(Values settings, List<dev.lagbench.game.Command> pressed) {
                    return inner.switchedOff(settings, pressed);
                }
                """));
        Path scenario = bench.write("s.yaml", """
                runs: 3
                network: { latency: 150ms, jitter: 40ms, loss: { rate: 10%, burst: 150ms } }
                netcode: { source: Net.java }
                timeline: [ { every: 7s, event: knockback } ]
                """);
        JsonNode own = bench.play("run", scenario, "--json").exits(0).json();
        JsonNode builtIn = bench.play("run", scenario, "--json", "--set", "netcode=" + name)
                .exits(0)
                .json();
        assertThat(builtIn.at("/counters/corrections/count").asLong()).isPositive();
        assertThat(own.get("groups")).isEqualTo(builtIn.get("groups"));
    }

    @Test
    void netcodeThatDeclaresInputsAndMakesNoneIsStandingStill() throws IOException {
        bench.write("Net.java", NETCODE.formatted("intent.IntentModel", EVERY_REPORT));
        Path scenario = bench.write("s.yaml", "runs: 1\nnetcode: { source: Net.java }\nexpect: [ 'inputs.lost == 0' ]");
        assertThat(bench.play("run", scenario, "--json")
                        .exits(1)
                        .json()
                        .at("/counters/downtime.silent/rate")
                        .asDouble())
                .isEqualTo(1);
    }

    @Test
    void anUndeclaredRefusalAndATakenNameAreNamed() throws IOException {
        Path scenario =
                bench.write("s.yaml", "runs: 1\nnetwork: { loss: 60% }\nnetcode: { source: Net.java, redundancy: 1 }");
        bench.write("Net.java", NETCODE.formatted("replay.ReplayModel", EVERY_REPORT));
        assertThat(bench.play("run", scenario).exits(3).err()).contains("commands.refused.input_lost", "refusals()");
        bench.write(
                "Net.java",
                NETCODE.formatted(
                        "replay.ReplayModel",
                        "public List<Metric> ownMetrics() { return List.of(Metric.counter(\"snaps\", \"\")); }"));
        assertThat(bench.play("run", scenario).exits(3).err()).contains("'snaps' is taken");
    }

    @Test
    void whatIsNotReportedCannotBeExpected() {
        bench.play("run", "../examples/java-netcode/scenario.yaml", "--set", "expect=[timeouts == 0]")
                .isRefused("timeouts", "declare and make the report");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "// It declares no reports.|in reports()",
                "public Set<ReportKind> reports() { return Set.of(ReportKind.WIPED); }|'wiped' needs 'predicted'",
                "public Set<ReportKind> reports() { return Set.of(ReportKind.STALLED); }|not made with a server",
                "public List<String> events() { return List.of(\"freeze\"); }|'freeze' is taken",
                "public List<String> events() { return List.of(\"knockback\"); }|'knockback' is taken"
            })
    void aWrongDeclarationIsNamed(String declared, String message) throws IOException {
        bench.write("Net.java", NETCODE.formatted("replay.ReplayModel", declared));
        Path scenario = bench.write("s.yaml", "runs: 1\nduration: 1s\nnetcode: { source: Net.java }");
        assertThat(bench.play("run", scenario).exits(3).err()).contains(message);
    }

    @Test
    void theExampleNetcodeMeetsItsOwnMetrics() {
        assertThat(bench.play("run", "../examples/java-netcode/scenario.yaml")
                        .exits(0)
                        .out())
                .contains("repeats > 0", "unconfirmed.p50");
    }

    @Test
    void theStarterPlaysAndIsNeverOverwritten() {
        Path scenario = bench.folder().resolve("mine.yaml");
        Bench.call("new", "--game", "java", scenario).exits(0);
        assertThat(bench.play("run", scenario).exits(0).out()).contains("mine", "Miner.java");
        Bench.call("new", "--game", "java", scenario.resolveSibling("other.yaml"))
                .isRefused("Miner.java is taken");
        Bench.call("new", "--game", "rust", scenario.resolveSibling("other.yaml"))
                .isRefused("java");
    }
}

package dev.lagbench.cli.usercode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.cli.Bench;
import dev.lagbench.cli.Launched;
import java.io.IOException;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A user's Java that ends the process, or never returns. */
@Timeout(120)
class RunawayJavaTest {
    /** Goes wrong on line 4, when it reaches the place that is named. */
    private static final String GAME = """
            import dev.lagbench.game.*;
            public class Mine implements GameType {
                static void at(String place) {
                    if (place.equals("%s")) { %s }
                }
                static <E extends Exception> void sneak(Exception e) throws E { throw (E) e; }
                static { at("initialiser"); }
                public Mine() { at("constructor"); }
                public Game create(dev.lagbench.settings.Values settings, Declarations declare) {
                    at("declaration");
                    return (me, controls, step) -> at(step.tick() == 300 ? "step" : "");
                }
            }
            """;

    /** The client's tick is on line 7, its message on line 8 and its session on line 9. */
    private static final String NETCODE = """
            import dev.lagbench.game.*; import dev.lagbench.node.*;
            public class Net implements NetcodeType, ServerNetcode {
                public Netcode create(dev.lagbench.settings.Values values, Rules rules) { return this; }
                static final Message PING = () -> 1;
                public Client client(ClientNode node) { return new Client() {
                    void again() { node.after(0, this::again); }
                    public void onTick() { %s }
                    public void onMessage(Message message) { node.send(PING); }
                    %s
                    public void onPress(Press press) {}
                    public State state() { return node.firstState(); }
                    public long nextCommandTick() { return -1; }
                }; }
                public Server server(ServerNode node) { return new Server() {
                    public void onTick() {}
                    public void onMessage(int player, Message message) { node.send(player, PING); }
                }; }
            }
            """;

    private static final String SCENARIO = "runs: 2\nduration: 3s\n";

    private Bench bench;

    @BeforeEach
    void open(@TempDir Path folder) {
        bench = new Bench(folder);
    }

    private void game(String place, String planted) throws IOException {
        bench.write("Mine.java", GAME.formatted(place, planted));
        bench.write("s.yaml", SCENARIO + "game: { source: Mine.java }\nexpect: [ corrections == 0 ]");
    }

    private Path netcode(String tick, String more) throws IOException {
        bench.write("Net.java", NETCODE.formatted(tick, more));
        return bench.write(
                "s.yaml", SCENARIO + "game: walker\nnetwork: { latency: 0ms }\nnetcode: { source: Net.java }");
    }

    private Bench.Outcome launch(String line) throws IOException, InterruptedException {
        return Launched.call(bench.folder(), 1, line.split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            step        | System.exit(0);                                   | tried to end the process
            step        | Runtime.getRuntime().halt(0);                     | tried to end the process
            constructor | Runtime.getRuntime().exit(1);                     | tried to end the process
            initialiser | System.exit(0);                                   | tried to end the process
            declaration | new Thread(() -> System.exit(0)).start(); for (;;) {} | tried to end the process
            step        | for (;;) {}                                       | hung for 1s
            step        | new java.util.concurrent.CompletableFuture<>().join(); | hung for 1s
            constructor | try { System.in.read(); } catch (Exception e) {}  | hung for 1s
            initialiser | for (;;) {}                                       | hung for 1s
            declaration | for (;;) {}                                       | hung for 1s
            step        | Mine.<RuntimeException>sneak(new java.io.IOException("planted")); | threw java.io.IOException
            """)
    void thePlaceIsNamed(String place, String planted, String what) throws IOException, InterruptedException {
        game(place, planted);
        assertThat(launch("run s.yaml").exits(3).err())
                .contains("your code " + what, "(Mine.java:4)")
                .doesNotContain("dev.lagbench", "picocli");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "explain s.yaml --run 1",
                "compare s.yaml --vary network.loss=0%,1%",
                "tune s.yaml --highest network.loss=0..5%",
                "hunt s.yaml"
            })
    void everyCommandIsWatched(String line) throws IOException, InterruptedException {
        game("step", "for (;;) {}");
        assertThat(launch(line).exits(3).err()).contains(" of 's", "hung for 1s", "(Mine.java:4)");
    }

    @Test
    void aCompiledClassCannotHaltEither() throws IOException, InterruptedException {
        game("step", "Runtime.getRuntime().halt(0);");
        String source = bench.folder().resolve("Mine.java").toString();
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source))
                .isZero();
        bench.write("s.yaml", SCENARIO + "game: { class: Mine, classpath: . }");
        assertThat(launch("run s.yaml").exits(3).err()).contains("tried to end the process", "(Mine.java:4)");
    }

    @Test
    void aHangInAHuntNamesItsFaults() throws IOException, InterruptedException {
        netcode("", "public void onSession(boolean connected) { for (;;) {} }");
        assertThat(launch("hunt s.yaml").exits(3).err()).contains("(Net.java:9)", "The hunt had added: ", "disconnect");
    }

    @Test
    void aHuntTriesNoDisconnectOnEndsThatIgnoreIt() throws IOException {
        Path scenario = netcode("", "");
        assertThat(bench.play("hunt", scenario, "--trials", 30).exits(0).out())
                .contains("stall")
                .doesNotContain("disconnect");
        assertThat(bench.play("hunt", scenario, "--trials", 3, "--set", "hunt.disconnect=1s")
                        .exits(0)
                        .out())
                .contains("disconnect");
    }

    @ParameterizedTest
    @CsvSource({"again();, (Net.java:6)", "node.send(PING);, .onMessage(Net.java:"})
    void aChainWithNoDelayIsNamed(String tick, String place) throws IOException {
        assertThat(bench.play("run", netcode(tick, "")).exits(3).err()).contains("keeps the clock from moving", place);
    }

    @Test
    void aFailureInsideTheBenchIsNotCalledTheUsers() throws IOException {
        assertThat(bench.play("run", netcode("node.simulation().step(null, null, 0);", ""))
                        .exits(3)
                        .err())
                .contains("the bench failed in a call from your code", "(Net.java:7)", "(Simulation.java:")
                .doesNotContain("your code threw");
    }
}

package dev.lagbench.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.cli.Bench;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ExplainCommandTest {
    private static final String NAME = "</script><img src=x>\u202e";
    /** Each of two players times out at 1.1s, 4.1s and 7.1s. */
    private static final String SLOW = """
            name: "</script><img src=x>\\u202e"
            duration: 9s
            runs: 2
            network: { latency: 300ms }
            netcode: { model: intent, timeout: 100ms }
            players:
              - { name: "</script><img src=x>\\u202e", script: [ { press: blink, at: 1s, every: 3s } ] }
              - { name: pad, script: [ { press: blink, at: 1s, every: 3s } ] }
            """;

    @TempDir
    Path folder;

    private Bench.Outcome explain(Object... options) throws IOException {
        Path file = new Bench(folder).write("slow.yaml", SLOW);
        return Bench.call(
                Stream.concat(Stream.of("explain", file), Stream.of(options)).toArray());
    }

    private int events(Object... options) throws IOException {
        return explain(Stream.concat(Stream.of("--json"), Stream.of(options)).toArray())
                .exits(0)
                .json()
                .get("events")
                .size();
    }

    @Test
    void filtersChooseEvents() throws IOException {
        assertThat(events()).isEqualTo(18);
        assertThat(events("--player", "PAD")).isEqualTo(9);
        assertThat(events("--kind", "Timeouts,rollback", "--player", 1)).isEqualTo(6);
        assertThat(events("--cause", "request-late")).isEqualTo(6);
        assertThat(events("--from", "4.1s", "--to", "4100ms")).isEqualTo(6);
        assertThat(explain("--cause", "locked").out()).contains("Nothing matches", "left out 18 events");
    }

    /** TCP tries again about 4.7s after the first loss, and so in the second outage. The second press falls between. */
    @Test
    void aHeldMessageNamesTheLongestTroubleThatItsStreamMet() throws IOException {
        Path file = new Bench(folder).write("held.yaml", """
                runs: 1
                duration: 12s
                network: { transport: tcp, latency: 100ms }
                netcode: { model: intent, timeout: 1s }
                players: [ { script: [ { press: dash, at: 1.5s }, { press: dash, at: 4.5s } ] } ]
                timeline: [ { at: 1s, for: 2.5s, event: outage }, { at: 5s, for: 1.5s, event: outage } ]
                """);

        assertThat(Bench.call("explain", file, "--kind", "timeout", "--all")
                        .exits(0)
                        .out())
                .contains("1.000s to 3.500s", "4.500s  pressed dash")
                .doesNotContain("5.000s to 6.500s");
    }

    @Test
    void repeatsFoldAndNamesStayText() throws IOException {
        String folded = explain().exits(0).out();
        assertThat(folded.split("pressed blink", -1)).hasSize(3);
        assertThat(folded)
                .contains("2 more times", "6 timeouts: 6 request_late", "<U+202E>")
                .doesNotContain("\u202e");
        assertThat(explain("--all").out().split("pressed blink", -1)).hasSize(7);
        assertThat(explain("--json").json().get("scenario").asString()).isEqualTo(NAME);
    }

    @Test
    void slipsAreRefused() throws IOException {
        explain("--run", 3).isRefused("from 1 to 2", "--runs");
        explain("--player", 3).isRefused("no player '3'");
        explain("--cause", "ack_lots").isRefused("ack_lost");
        explain("--kind", "snap").isRefused("snap");
        explain("--from", "4").isRefused("unit");
        explain("--from", "4s", "--to", "1s").isRefused("after");
        explain("--perfetto", folder.resolve("slow.yaml")).isRefused("not a trace");
        assertThat(folder.resolve("slow.yaml")).hasContent(SLOW);
    }

    @Test
    void theTraceHasEachEventInMicrosecondsAndEverySpanEnds() throws IOException {
        Path file = folder.resolve("traces/t.json");
        explain("--perfetto", file).exits(0);
        explain("--perfetto", file, "--player", 1).exits(0);
        List<JsonNode> events = JsonMapper.shared()
                .readTree(file)
                .get("traceEvents")
                .valueStream()
                .toList();
        assertThat(events.get(0).at("/args/name").asString()).contains(NAME);
        assertThat(values(events, "i", "ts")).hasSize(9).containsOnly("1100000", "4100000", "7100000");
        assertThat(values(events, "b", "id2/local"))
                .isNotEmpty()
                .doesNotHaveDuplicates()
                .isEqualTo(values(events, "e", "id2/local"));
        assertThat(events).noneMatch(event -> event.has("id"));
        assertThat(values(events, "C", "name")).contains("delay up", "delay down");
        assertThat(file.getParent().toFile().list()).containsExactly("t.json");
    }

    private static List<String> values(List<JsonNode> events, String phase, String key) {
        return events.stream()
                .filter(event -> event.get("ph").asString().equals(phase))
                .map(event -> event.requiredAt("/" + key).asString())
                .toList();
    }

    @Test
    void theSummaryPointsAtTheRunThatIsExplainedByDefault() {
        int worst = Bench.call("explain", "dash-on-4g", "--seed", 3, "--json")
                .json()
                .get("run")
                .asInt();
        assertThat(new Bench(folder).play("run", "dash-on-4g", "--seed", 3).out())
                .endsWith("bench explain dash-on-4g --run " + worst + " --seed 3\n");
    }
}

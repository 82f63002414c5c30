package dev.lagbench.play;

import static org.assertj.core.api.Assertions.entry;

import dev.lagbench.game.Command;
import dev.lagbench.game.GameType;
import dev.lagbench.game.Input;
import dev.lagbench.game.Rules;
import dev.lagbench.node.NetcodeType;
import dev.lagbench.scenario.Registry;
import dev.lagbench.settings.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Writes a legitimate but often harsh scenario from a seed. Models, games, commands and events come from the
 * registry, so a new one is covered at once; a model's own keys go in {@link #MODEL_KEYS}.
 */
final class RandomScenarios {
    /** Each is a key and the values that it may take, split at bars. */
    private static final List<String> NETWORK_KEYS = List.of(
            "jitter: 5ms|200ms|{sd: 50ms, shape: pareto}|{sd: 30ms, shape: normal, memory: 0}",
            "ordered: false",
            "loss: 2%|30%|90%|100%|{rate: 5%, burst: 100ms}|{rate: 70%, burst: 3s}",
            "bandwidth: 100bit/s|8kbit/s|4kB/s|1Gbit/s",
            "queue: 0|5s|300B|off",
            "preset: bad-wifi|3g|starlink-remote|unity-2g",
            "netem: delay 90ms 80ms distribution paretonormal reorder 30% gap 3|delay 1s limit 3 corrupt 20%"
                    + "|delay 9ms loss gemodel 5% 9% slot 1ms 2s packets 2|delay 9ms loss state 9% 9% 9% rate 9kbit",
            "duplicate: 10%|100%",
            "reorder: 10%|{rate: 50%, by: 2s}",
            "stall: 300ms every 1s|8s every 9s",
            "outage: 200ms every 1s|5s every 6s");

    private static final List<String> GAME_KEYS = List.of("drift: 1%|-30%|50%", "client_precision: float32");

    private static final Map<String, List<String>> MODEL_KEYS = Map.of(
            "intent",
            List.of(
                    "snapshot_rate: 1Hz|60Hz",
                    "timeout: 1ms|200ms|30s",
                    "ping: half|broken",
                    "flush: immediate",
                    "rate_limit: 0.5/s|off",
                    "burst: 1|5",
                    "validation_time: 10ms|3s",
                    "validator_crashes: 30%",
                    "handler_throws: 30%",
                    "guard: open|none",
                    "retry: 1|5"),
            "replay",
            List.of(
                    "snapshot_rate: 0.5Hz|7Hz|1000Hz",
                    "redundancy: 1|2|40",
                    "history: 1ms|100ms|20s",
                    "tolerance: {position: 0}|{position: 3m}|{position: off}"),
            "tick",
            List.of(
                    "snapshot_rate: 0.5Hz|7Hz|1000Hz",
                    "redundancy: 1|2|40",
                    "history: 1ms|100ms|20s",
                    "tolerance: {position: 0}|{position: 3m}|{position: off}",
                    "lead: 0|50ms|3s|{margin: 0, jitter_factor: 0}|{margin: 70 ticks}",
                    "late_ticks: 0|60",
                    "repeat_ticks: 0|1000",
                    "rate_limit: 0.5/s|60/s",
                    "burst: 1|16"),
            "peer",
            List.of(
                    "input_delay: 1|4|60",
                    "max_prediction: 0|1|120",
                    "time_sync: off",
                    "disconnect_after: 1ms|300ms|off"));

    private static final List<String> PLAYER_KEYS = List.of(
            "clock: +200ppm|-3%|+10%|-10%",
            "frame_rate: 1Hz|10Hz|144Hz", "start: {x: 1m, z: -4m, speed: 15m/s}|{heading: 90deg, speed: 8m/s}");

    private final Random random;
    private final NetcodeType model;
    private final GameType game;
    private final Rules rules;

    private RandomScenarios(long seed) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        model = pick(Registry.MODELS);
        game = pick(Registry.GAMES);
        rules = new Rules(game, Values.NONE, 60);
    }

    static String yaml(long seed) {
        return "seed: " + seed + "\n" + new RandomScenarios(seed).write();
    }

    private String write() {
        int groups = model.serverless() ? 2 : 1 + random.nextInt(2);
        return String.join(
                "\n",
                "runs: 1",
                "duration: " + pick("100ms|3s|8s|8s"),
                "network: "
                        + some(
                                NETWORK_KEYS,
                                "latency: " + pick("1ms|30ms|150ms|700ms|4s"),
                                "transport: " + pick("udp|udp|udp|tcp|tcp|tcp, nagle: true")),
                "netcode: "
                        + some(
                                MODEL_KEYS.getOrDefault(model.name(), List.of()),
                                "model: " + model.name(),
                                "tick_rate: " + pick("1|7|20|30|59.94|60|128") + "Hz"),
                "game: " + some(GAME_KEYS, "name: " + game.name()),
                "players: " + Stream.generate(this::group).limit(groups).toList(),
                "timeline: "
                        + Stream.generate(() -> entry(groups))
                                .limit(random.nextInt(4))
                                .toList());
    }

    private String group() {
        List<String> script = new ArrayList<>(List.of("{move: " + pick("still|forward|circle|wander") + "}"));
        for (Command command : rules.commands()) {
            if (random.nextBoolean()) {
                script.add("{press: " + command.name() + ", " + pick("when: ready|every: 50ms..2s|every: 400ms") + "}");
            }
        }
        for (Input input : rules.inputs()) {
            if (random.nextBoolean()) {
                script.add((input.kind() == Input.Kind.EDGE ? "{press: " : "{for: 700ms, hold: ") + input.name()
                        + ", every: 300ms..2s}");
            }
        }
        return some(PLAYER_KEYS, "count: " + pick("1|1|2"), "body: " + pick(rules.bodies()), "script: " + script);
    }

    private String entry(int players) {
        String when = pick("at: 0|at: 1s|at: 2.99s|every: 700ms|every: 1s..4s");
        String length = ", for: " + pick("10ms|500ms|4s|1min");
        List<String> choices = new ArrayList<>(List.of("network: " + some(NETWORK_KEYS, "up: {loss: 50%}") + length));
        Stream.concat(Stream.of("stall", "outage", "disconnect", "freeze", "server_freeze"), model.events().stream())
                .filter(event -> !(model.serverless() && event.equals("server_freeze")))
                .forEach(event -> choices.add("event: " + event + length));
        rules.events().forEach(event -> choices.add("event: " + event.name()));
        String what = pick(choices);
        String who = what.contains("server_freeze") ? "" : pick("|, player: " + players);
        return "{" + when + who + ", " + what + "}";
    }

    /** A block of the fixed entries and about a third of the keys. */
    private String some(List<String> keys, String... fixed) {
        List<String> entries = new ArrayList<>(List.of(fixed));
        for (String key : keys) {
            if (random.nextInt(3) == 0) {
                String[] parts = key.split(": ", 2);
                entries.add(parts[0] + ": " + pick(parts[1]));
            }
        }
        return "{" + String.join(", ", entries) + "}";
    }

    private String pick(String choices) {
        return pick(List.of(choices.split("\\|")));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}

package dev.lagbench.play;

import java.nio.file.Path;

/** The test game that has commands with fields, entities, a timed button and a streamed field. */
final class Fleet {
    private Fleet() {}

    /** Two players on a steady link, at 100 ticks a second. */
    static String playing(String model, String first, String second) {
        return """
                duration: 10s
                runs: 2
                network: {latency: 100ms}
                netcode: {model: %s, tick_rate: 100Hz}
                game: {source: '%s'}
                players:
                  - {name: first, script: [%s]}
                  - {name: second, script: [%s]}
                """.formatted(
                        model, Path.of("src/test/resources/games/Fleet.java").toAbsolutePath(), first, second);
    }
}

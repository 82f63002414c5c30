package dev.lagbench.cli.commands;

import dev.lagbench.settings.Names;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** One of the example games, which the build copies into the jar. */
record StarterGame(String scenario, String gameFile, String game) {
    private static final List<String> LANGUAGES = List.of("java", "js", "python");
    private static final Pattern GAME_FILE = Pattern.compile("(?m)^[^#\n]*?(\\w+\\.(?:java|mjs|py))\\b");

    static StarterGame in(String asked) throws IOException {
        String language = Names.find(asked, LANGUAGES)
                .orElseThrow(() -> new IOException("--game: " + Names.unknown("language", asked, LANGUAGES)));
        // Without a name of its own, a scenario takes its file's.
        String scenario = read(language, "scenario.yaml").replaceFirst("(?m)^name:.*\\R", "");
        String gameFile =
                GAME_FILE.matcher(scenario).results().findFirst().orElseThrow().group(1);
        return new StarterGame(scenario, gameFile, read(language, gameFile));
    }

    private static String read(String language, String file) throws IOException {
        String name = "/examples/" + language + "-game/" + file;
        try (InputStream in = Objects.requireNonNull(StarterGame.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}

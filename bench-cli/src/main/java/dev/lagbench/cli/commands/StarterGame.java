package dev.lagbench.cli.commands;

import dev.lagbench.settings.Names;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A scenario from the jar, and the text of each source file that it names. */
record StarterGame(String scenario, Map<String, String> sources) {
    private static final List<String> LANGUAGES = List.of("java", "js", "python");
    private static final Pattern SOURCE = Pattern.compile("(?m)^[^#\n]*?(\\w+\\.(?:java|mjs|py))\\b");

    /** One of the examples of a game or of netcode, which the build copies into the jar. */
    static StarterGame in(String what, String asked) throws IOException {
        String language = Names.find(asked, LANGUAGES)
                .orElseThrow(() -> new IOException("--" + what + ": " + Names.unknown("language", asked, LANGUAGES)));
        return from("/examples/" + language + "-" + what + "/");
    }

    /** A server and a client that talk over real sockets. */
    static StarterGame programs() throws IOException {
        return from("/starters/programs/");
    }

    private static StarterGame from(String folder) throws IOException {
        // Without a name of its own, a scenario takes its file's.
        String scenario = read(folder + "scenario.yaml").replaceFirst("(?m)^name:.*\\R", "");
        Map<String, String> sources = new TreeMap<>();
        for (MatchResult source : SOURCE.matcher(scenario).results().toList()) {
            sources.put(source.group(1), read(folder + source.group(1)));
        }
        return new StarterGame(scenario, sources);
    }

    private static String read(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(StarterGame.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}

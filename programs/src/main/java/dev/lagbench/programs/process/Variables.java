package dev.lagbench.programs.process;

import dev.lagbench.chance.Chance;
import dev.lagbench.programs.LaunchCommand;
import dev.lagbench.programs.Programs;
import dev.lagbench.scenario.Scenario;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What each program is told, in its environment and wherever {@code $NAME} stands in its command. */
public final class Variables {
    public static final String LOOPBACK = "127.0.0.1";

    /** The names that the bench gives. */
    public static final List<String> OWN = List.of("HOST", "PORT", "PLAYER", "PLAYERS", "RUN", "SEED", "SCRATCH");

    private static final Pattern USE = Pattern.compile("\\$(\\w+)|\\$\\{(\\w+)}");

    private final Map<String, String> values = new LinkedHashMap<>();

    /** Players are numbered from 0, and the server is {@link RunMonitor#SERVER}. */
    public Variables(Programs programs, Scenario scenario, int run, int player, int port, Path scratch) {
        programs.settings().forEach((name, value) -> values.put(name.toUpperCase(Locale.ROOT), value));
        // It fits the signed 32 bits that most engines take.
        long seed = Chance.of(scenario.seed(), run)
                        .split("program")
                        .split(player + 1)
                        .nextLong()
                >>> 33;
        List<?> own = List.of(LOOPBACK, port, player + 1, scenario.players(), run, seed, scratch);
        for (int i = 0; i < OWN.size(); i++) {
            values.put(OWN.get(i), own.get(i).toString());
        }
    }

    /** The names that a text uses. */
    public static Stream<String> usedIn(String text) {
        return USE.matcher(text).results().map(Variables::nameIn);
    }

    private static String nameIn(MatchResult use) {
        return use.group(1) != null ? use.group(1) : use.group(2);
    }

    /** Any other name is left as it is, for a script of the user's to read. */
    String fill(String text) {
        return USE.matcher(text)
                .replaceAll(use -> Matcher.quoteReplacement(values.getOrDefault(nameIn(use), use.group())));
    }

    /** The command with these filled in, ready to start. */
    public ProcessBuilder builder(LaunchCommand command) {
        ProcessBuilder builder = new ProcessBuilder(
                        new ArrayList<>(command.words().stream().map(this::fill).toList()))
                .directory(command.folder().toFile());
        builder.environment().putAll(values);
        command.env().forEach((name, value) -> builder.environment().put(name, fill(value)));
        return builder;
    }
}

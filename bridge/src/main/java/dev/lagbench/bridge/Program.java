package dev.lagbench.bridge;

import dev.lagbench.settings.BadValue;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * A user's program.
 *
 * @param role what it plays: {@code game} or {@code netcode}
 * @param command the executable and its arguments, which no shell reads
 * @param folder its working directory
 * @param patience how long it may take over one reply, in real time
 */
public record Program(String role, List<String> command, Path folder, Duration patience) {
    static final String PATIENCE_VARIABLE = "LAGBENCH_WAIT_SECONDS";

    public Program(String role, List<String> command, Path folder) {
        this(role, List.copyOf(command), folder.toAbsolutePath().normalize(), usualPatience());
    }

    private static Duration usualPatience() {
        String seconds = System.getenv().getOrDefault(PATIENCE_VARIABLE, "10");
        if (!seconds.matches("[1-9]\\d{0,8}")) {
            throw new BadValue(PATIENCE_VARIABLE + " is '" + seconds + "'; expected a whole number from 1");
        }
        return Duration.ofSeconds(Long.parseLong(seconds));
    }

    /** This thread's child, which starts on first use and then serves run after run. */
    public Child child() {
        return Children.ofThisThread(this);
    }

    @Override
    public String toString() {
        return "the " + role + " '" + String.join(" ", command) + "'";
    }
}

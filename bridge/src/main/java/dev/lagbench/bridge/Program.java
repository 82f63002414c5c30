package dev.lagbench.bridge;

import dev.lagbench.sim.watchdog.Watchdog;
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
    public Program(String role, List<String> command, Path folder) {
        this(role, List.copyOf(command), folder.toAbsolutePath().normalize(), Watchdog.patience());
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

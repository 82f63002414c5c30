package dev.lagbench.programs;

import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * The {@code programs} of one scenario.
 *
 * @param serverPort where the server always listens; empty where it is told a port
 * @param settings the user's own, by name
 * @param patienceNanos how long a program may take to get ready, and traffic to resume after play
 */
public record Programs(
        LaunchCommand server,
        LaunchCommand client,
        OptionalInt serverPort,
        Map<String, String> settings,
        List<Watch> watches,
        long patienceNanos) {}

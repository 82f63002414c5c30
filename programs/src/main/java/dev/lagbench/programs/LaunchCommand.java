package dev.lagbench.programs;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How to start the server or a client.
 *
 * @param words the executable and its arguments, which may name variables and which no shell reads
 * @param ready what it prints when it is ready, if the scenario says
 */
public record LaunchCommand(
        List<String> words,
        Path folder,
        Map<String, String> env,
        @Nullable Pattern ready) {}

package dev.lagbench.reports;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What to call the game or the netcode of a resolved scenario. */
final class ImplementationName {
    private ImplementationName() {}

    /** The block's first key picks it: a built-in's name, or a user's source, class or command. */
    static String in(Map<?, ?> block) {
        Object first = block.isEmpty() ? "" : block.values().iterator().next();
        return first instanceof List<?> words
                ? words.stream().map(String::valueOf).collect(Collectors.joining(" "))
                : String.valueOf(first);
    }
}

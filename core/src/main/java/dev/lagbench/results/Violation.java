package dev.lagbench.results;

/**
 * A broken invariant, which fails the scenario whatever it expects.
 *
 * @param run from 1
 * @param player from 1
 */
public record Violation(String check, int run, int player, long atNanos, String message) {
    /** The message without the last lines of a program, which may follow it. */
    public String brief() {
        return message.lines().findFirst().orElse("");
    }
}

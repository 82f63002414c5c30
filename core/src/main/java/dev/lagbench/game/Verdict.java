package dev.lagbench.game;

/**
 * Whether a command may run.
 *
 * @param reason why not, or empty where it may
 */
public record Verdict(String reason) {
    public static final Verdict ACCEPTED = new Verdict("");
    /** The command's rule threw. */
    public static final Verdict FAULTED = refused("faulted");
    /** The command's target has left. */
    public static final Verdict ENTITY_GONE = refused("entity_gone");

    public static Verdict refused(String reason) {
        return new Verdict(reason);
    }

    public boolean accepted() {
        return reason.isEmpty();
    }
}

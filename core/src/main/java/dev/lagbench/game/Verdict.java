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

    /** A field has a value that it does not allow. */
    public static final Verdict MALFORMED = refused("malformed");

    /** The player does not control the entity that the command acts through, or it has changed hands since the press. */
    public static final Verdict NOT_CONTROLLED = refused("not_controlled");

    public static Verdict refused(String reason) {
        return new Verdict(reason);
    }

    public boolean accepted() {
        return reason.isEmpty();
    }
}

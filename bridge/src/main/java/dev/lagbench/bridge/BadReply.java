package dev.lagbench.bridge;

/** A reply that breaks the protocol. {@link Child#ask} adds who sent it, and the line itself. */
public final class BadReply extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BadReply(String message) {
        super(message, null, false, false);
    }
}

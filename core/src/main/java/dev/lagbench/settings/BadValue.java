package dev.lagbench.settings;

/** A value that its type cannot take. The message says what would do; the reader adds the key and the place. */
public final class BadValue extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BadValue(String message) {
        super(message, null, false, false);
    }
}

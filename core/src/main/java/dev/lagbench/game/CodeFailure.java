package dev.lagbench.game;

import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Nanos;
import dev.lagbench.usercode.UserStack;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A user's game or netcode failed, which ends the run. Whoever meets it on its way up adds what they know of where
 * that was, and the first to say a thing is believed. The message is ready to print, and has no stack of the bench's.
 */
public final class CodeFailure extends RuntimeException {
    /** The status with which the bench exits after one. */
    public static final int EXIT_STATUS = 3;

    private static final long serialVersionUID = 1;
    private static final long UNKNOWN = Long.MIN_VALUE;

    private final String what;
    private String scenario = "";
    private long run = UNKNOWN;
    private long player = UNKNOWN;
    private long tick = UNKNOWN;
    private long nanos = UNKNOWN;

    /** The first line says what happened, as in "game.mjs ended with status 1". More lines may give detail. */
    public CodeFailure(String what) {
        super(null, null, false, false);
        this.what = what;
    }

    /** The user's failure that was thrown or that this stands for. What is the bench's own is thrown on as it is. */
    public static CodeFailure of(Throwable thrown, Class<?> catcher) {
        if (thrown instanceof CodeFailure failure) {
            return failure;
        }
        UserStack stack = UserStack.of(thrown, catcher);
        if (!stack.isEmpty() && !(thrown instanceof OutOfMemoryError)) {
            String described = UserStack.describe(thrown, catcher);
            return new CodeFailure(
                    stack.endsInUserCode() || blamesCaller(thrown)
                            ? "your code threw " + described
                            : "the bench failed in a call from your code, with " + described
                                    + "\nIf what that call passes is right, please report this, with these lines:"
                                    + stack.calledLines());
        }
        if (thrown instanceof Error error) {
            throw error;
        }
        throw thrown instanceof RuntimeException own ? own : new IllegalStateException(thrown);
    }

    /** The bench throws the first two to refuse a call, and a stack overflows wherever a recursion happens to be. */
    private static boolean blamesCaller(Throwable thrown) {
        return thrown instanceof IllegalArgumentException
                || thrown instanceof BadValue
                || thrown instanceof StackOverflowError;
    }

    /** What happened, without where. */
    public String what() {
        return what;
    }

    /** Takes the player's number from 0, or {@link Step#NOBODY}. */
    public CodeFailure on(int ofPlayer, long ofTick) {
        if (player == UNKNOWN && ofPlayer != Step.NOBODY) {
            player = ofPlayer;
        }
        if (tick == UNKNOWN) {
            tick = ofTick;
        }
        return this;
    }

    /** Takes the run's number from 1, and the virtual time. */
    public CodeFailure in(String ofScenario, int ofRun, long atNanos) {
        if (run == UNKNOWN) {
            scenario = ofScenario;
            run = ofRun;
            nanos = atNanos;
        }
        return this;
    }

    @Override
    public String getMessage() {
        List<String> where = new ArrayList<>();
        if (run != UNKNOWN) {
            where.add("run " + run + " of '" + scenario + "'");
        }
        if (player != UNKNOWN) {
            where.add("player " + (player + 1));
        }
        if (tick != UNKNOWN) {
            where.add("tick " + tick);
        }
        if (nanos != UNKNOWN) {
            where.add(String.format(Locale.ROOT, "at %.3fs", (double) nanos / Nanos.SECOND)
                    + (nanos < 0 ? " (before play)" : ""));
        }
        return where.isEmpty() ? what : String.join(", ", where) + ": " + what;
    }
}

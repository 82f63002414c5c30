package dev.lagbench.game;

import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** The part of an exception's stack that a user wrote: neither the bench's nor Java's own. */
public final class UserStack {
    private static final int MOST_FRAMES = 12;
    private static final List<String> OURS = List.of("dev.lagbench.", "org.HdrHistogram.");

    private final Throwable thrown;
    private final Class<?> catcher;
    private final List<StackTraceElement> frames;

    private UserStack(Throwable thrown, Class<?> catcher) {
        this.thrown = thrown;
        this.catcher = catcher;
        this.frames = Arrays.stream(thrown.getStackTrace())
                .takeWhile(frame -> !frame.getClassName().equals(catcher.getName()))
                .filter(frame ->
                        frame.getModuleName() == null && OURS.stream().noneMatch(frame.getClassName()::startsWith))
                .distinct()
                .limit(MOST_FRAMES)
                .toList();
    }

    /** What called the catcher, such as a user's test, is left out. */
    public static UserStack of(Throwable thrown, Class<?> catcher) {
        return new UserStack(thrown, catcher);
    }

    public boolean isEmpty() {
        return frames.isEmpty();
    }

    /** The exception and the line that threw it, on one line. */
    String brief() {
        List<StackTraceElement> known = isEmpty() ? List.of(thrown.getStackTrace()) : frames;
        return thrown + (known.isEmpty() ? "" : " at " + place(known.get(0)));
    }

    /** The exception and its causes, each with the user's lines. */
    public String describe() {
        StringBuilder text = new StringBuilder();
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Throwable each = thrown; each != null && seen.add(each); each = each.getCause()) {
            text.append(text.isEmpty() ? "" : "\n  caused by ").append(each);
            of(each, catcher).frames.forEach(frame -> text.append("\n    at ").append(place(frame)));
        }
        return text.toString();
    }

    private static String place(StackTraceElement frame) {
        return frame.getClassName() + "." + frame.getMethodName() + "(" + frame.getFileName() + ":"
                + frame.getLineNumber() + ")";
    }
}

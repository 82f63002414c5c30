package dev.lagbench.usercode;

import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The part of a stack that a user wrote: neither the bench's, nor its libraries', nor Java's own. */
public final class UserStack {
    /** The name of each class loader that holds only a user's classes. */
    public static final String LOADER = "lagbench-user";

    private static final int MOST_FRAMES = 12;
    private static final List<String> OURS = List.of(
            "dev.lagbench.",
            "com.fasterxml.jackson.",
            "me.tongfei.progressbar.",
            "org.HdrHistogram.",
            "org.apache.commons.numbers.",
            "org.apache.commons.rng.",
            "org.apache.commons.statistics.",
            "org.jline.",
            "org.mozilla.universalchardet.",
            "org.objectweb.asm.",
            "org.snakeyaml.engine.",
            "picocli.",
            "tools.jackson.");

    /** Innermost first, without Java's own. */
    private final List<StackTraceElement> frames;

    private UserStack(Stream<StackTraceElement> frames) {
        this.frames = frames.filter(frame -> !isJavas(frame)).toList();
    }

    /** What called the catcher, such as a user's test, is left out. */
    public static UserStack of(Throwable thrown, Class<?> catcher) {
        return new UserStack(Arrays.stream(thrown.getStackTrace())
                .takeWhile(frame -> !frame.getClassName().equals(catcher.getName())));
    }

    /** Of a thread that the bench or a user's code started. */
    public static UserStack of(StackTraceElement[] stack) {
        return new UserStack(Arrays.stream(stack));
    }

    private static boolean isJavas(StackTraceElement frame) {
        String module = String.valueOf(frame.getModuleName());
        return module.startsWith("java.")
                || module.startsWith("jdk.")
                || frame.getClassName().startsWith("jdk.internal.")
                || frame.getClassName().contains("$$Lambda");
    }

    private static boolean isUsers(StackTraceElement frame) {
        return LOADER.equals(frame.getClassLoaderName()) || OURS.stream().noneMatch(frame.getClassName()::startsWith);
    }

    public boolean isEmpty() {
        return frames.stream().noneMatch(UserStack::isUsers);
    }

    /** Whether the innermost line is the user's, and not one of the bench's that the user called. */
    public boolean endsInUserCode() {
        return !frames.isEmpty() && isUsers(frames.get(0));
    }

    /** The user's lines, each after a line break. */
    public String lines() {
        return lines(frames.stream().filter(UserStack::isUsers));
    }

    /** The lines of the bench that the user's innermost line called. */
    public String calledLines() {
        return lines(frames.stream().takeWhile(frame -> !isUsers(frame)));
    }

    private static String lines(Stream<StackTraceElement> shown) {
        return shown.distinct()
                .limit(MOST_FRAMES)
                .map(frame -> "\n    at " + place(frame))
                .collect(Collectors.joining());
    }

    /** An exception and the line that threw it, on one line. */
    public static String brief(Throwable thrown, Class<?> catcher) {
        return thrown
                + Stream.concat(
                                of(thrown, catcher).frames.stream().filter(UserStack::isUsers),
                                Arrays.stream(thrown.getStackTrace()))
                        .findFirst()
                        .map(frame -> " at " + place(frame))
                        .orElse("");
    }

    /** An exception and its causes, each with the user's lines. */
    public static String describe(Throwable thrown, Class<?> catcher) {
        StringBuilder text = new StringBuilder();
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Throwable each = thrown; each != null && seen.add(each); each = each.getCause()) {
            text.append(text.isEmpty() ? "" : "\n  caused by ")
                    .append(each)
                    .append(of(each, catcher).lines());
        }
        return text.toString();
    }

    private static String place(StackTraceElement frame) {
        return frame.getClassName() + "." + frame.getMethodName() + "(" + frame.getFileName() + ":"
                + frame.getLineNumber() + ")";
    }
}

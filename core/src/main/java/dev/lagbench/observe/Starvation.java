package dev.lagbench.observe;

import dev.lagbench.measure.StarvationCause;

/**
 * An unbroken run of starved frames.
 *
 * @param cause the first of its frames' causes that lay with the link, if any did
 * @param lackedSentAt when the snapshot that it first lacked was sent, or {@code Nanos.NEVER} if it had not been
 * @param jump how far the watched player leapt at its end, in metres
 */
public record Starvation(StarvationCause cause, long start, long end, long frames, long lackedSentAt, double jump) {}

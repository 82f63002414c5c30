package dev.lagbench.observe;

import dev.lagbench.measure.Cause;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a correction was traced to.
 *
 * @param culprit the divergence that gave the cause, if one did
 * @param shown every divergence whose effect the snapshot was the first to show, earliest first
 */
public record TracedCause(Cause cause, @Nullable Divergence culprit, List<Divergence> shown) {}

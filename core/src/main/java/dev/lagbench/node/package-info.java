/**
 * The API for netcode: its own clock, timers, send and receive, and a vocabulary for reporting what it did. Every type
 * here is part of it. Start at {@link dev.lagbench.node.NetcodeType}.
 *
 * <p>Netcode also uses {@code Rules}, {@code Simulation}, {@code Authority} and {@code Tolerance} from {@code game},
 * and {@code Metric}, {@code Metrics}, {@code Cause} and {@code TimeoutCause} from {@code measure}. Those
 * packages, {@code settings} and {@code chance} are the whole API; every other package is internal.
 */
@NullMarked
package dev.lagbench.node;

import org.jspecify.annotations.NullMarked;

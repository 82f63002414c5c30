/** What netcode may touch: its own clock, timers, send and receive, and a vocabulary for reporting what it did. */
@NullMarked
package dev.lagbench.node;

import org.jspecify.annotations.NullMarked;

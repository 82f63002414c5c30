/** Numbered inputs, applied as they arrive, and reconciled with snapshots. */
@NullMarked
package dev.lagbench.netcode.replay;

import org.jspecify.annotations.NullMarked;

/** Plays a run again to say why each of its incidents happened. */
@NullMarked
package dev.lagbench.explain;

import org.jspecify.annotations.NullMarked;

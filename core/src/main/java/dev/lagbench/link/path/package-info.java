/** Decides the fate of each packet in one direction. {@link dev.lagbench.link.path.Wire} is the way in. */
@NullMarked
package dev.lagbench.link.path;

import org.jspecify.annotations.NullMarked;

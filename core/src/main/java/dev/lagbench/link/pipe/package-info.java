/** Holds packets from their sending until they are polled, and tells listeners of them. */
@NullMarked
package dev.lagbench.link.pipe;

import org.jspecify.annotations.NullMarked;

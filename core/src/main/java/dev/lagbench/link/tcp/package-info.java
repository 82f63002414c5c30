/** A model of TCP that carries messages over a pair of datagram pipes. */
@NullMarked
package dev.lagbench.link.tcp;

import org.jspecify.annotations.NullMarked;

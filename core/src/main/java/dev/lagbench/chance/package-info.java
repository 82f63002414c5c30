/** Keyed random streams, and things that happen at random times. The same on every JVM and CPU. */
@NullMarked
package dev.lagbench.chance;

import org.jspecify.annotations.NullMarked;

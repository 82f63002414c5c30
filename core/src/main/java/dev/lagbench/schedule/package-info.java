/** When things happen: once, again and again, or at random. */
@NullMarked
package dev.lagbench.schedule;

import org.jspecify.annotations.NullMarked;

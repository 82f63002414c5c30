/** Sees both ends and every packet's fate; gives each timeout and correction its cause; checks invariants. */
@NullMarked
package dev.lagbench.observe;

import org.jspecify.annotations.NullMarked;

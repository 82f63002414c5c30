/** Puts evidence into words, and finds the setting that would have helped. */
@NullMarked
package dev.lagbench.explain.narrate;

import org.jspecify.annotations.NullMarked;

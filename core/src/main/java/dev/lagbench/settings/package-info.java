/** Typed values with units, and how a setting is declared. */
@NullMarked
package dev.lagbench.settings;

import org.jspecify.annotations.NullMarked;

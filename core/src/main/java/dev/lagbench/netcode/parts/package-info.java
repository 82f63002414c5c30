/** What several netcode models share. */
@NullMarked
package dev.lagbench.netcode.parts;

import org.jspecify.annotations.NullMarked;

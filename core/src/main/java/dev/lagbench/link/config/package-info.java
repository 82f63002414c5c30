/** The keys of a {@code network} block, and the conditions that they give each direction. */
@NullMarked
package dev.lagbench.link.config;

import org.jspecify.annotations.NullMarked;

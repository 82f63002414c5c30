/** Carries real UDP and TCP traffic over simulated links, on the real clock. */
@NullMarked
package dev.lagbench.programs.proxy;

import org.jspecify.annotations.NullMarked;

/** Sets cases side by side. */
@NullMarked
package dev.lagbench.analysis.compare;

import org.jspecify.annotations.NullMarked;

/** Results and baselines on disk: written whole or not at all, and read back. */
@NullMarked
package dev.lagbench.reports.store;

import org.jspecify.annotations.NullMarked;

/** What a result is told in: a verdict and sections of blocks, with numbers as people read them. */
@NullMarked
package dev.lagbench.reports.document;

import org.jspecify.annotations.NullMarked;

/** Draws a document as a page, and makes the plots that only a page can show. */
@NullMarked
package dev.lagbench.reports.html;

import org.jspecify.annotations.NullMarked;

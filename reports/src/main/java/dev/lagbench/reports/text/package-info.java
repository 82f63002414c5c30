/** Draws documents for the terminal and as Markdown, and writes the other outputs that are plain text or XML. */
@NullMarked
package dev.lagbench.reports.text;

import org.jspecify.annotations.NullMarked;

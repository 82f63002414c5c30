/** Each result as a document, built once for every output: its verdict, tables, sentences and plots. */
@NullMarked
package dev.lagbench.reports;

import org.jspecify.annotations.NullMarked;

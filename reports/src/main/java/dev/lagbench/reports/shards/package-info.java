/** Parts of a command's runs, saved so that other machines can play the rest, and merged again. */
@NullMarked
package dev.lagbench.reports.shards;

import org.jspecify.annotations.NullMarked;

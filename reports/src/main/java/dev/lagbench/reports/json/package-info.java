/** Results for programs: JSON, CSV and the formats of HdrHistogram. */
@NullMarked
package dev.lagbench.reports.json;

import org.jspecify.annotations.NullMarked;

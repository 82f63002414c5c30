package dev.lagbench.programs;

import dev.lagbench.measure.Metric;
import java.util.regex.Pattern;

/**
 * A metric that is read from what a program prints.
 *
 * @param scale turns the number in a line into the unit of a histogram
 * @param foldNanos a line that comes within this time of the last one is the same event
 */
public record Watch(Metric metric, Pattern pattern, double scale, long foldNanos, boolean fromServer) {}

package dev.lagbench.programs.monitor;

import dev.lagbench.game.CodeFailure;
import dev.lagbench.measure.Metric;
import dev.lagbench.programs.Watch;
import dev.lagbench.results.Samples;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A line that a watch has matched.
 *
 * @param sample its number, in the unit of the watch's histogram; zero for a counter
 */
public record Sighting(Watch watch, String line, double sample) {
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?");

    /** Throws {@link CodeFailure} for a sample that is no number or is too large, and for a pattern that runs away. */
    public static Optional<Sighting> of(Watch watch, String line) {
        String name = "the pattern of '" + watch.metric().name() + "'";
        return LineMatcher.find(watch.pattern(), line, name).map(found -> {
            if (!(watch.metric() instanceof Metric.Histogram histogram)) {
                return new Sighting(watch, line, 0);
            }
            String text = Objects.requireNonNullElse(found.group(1), "").strip();
            double sample = NUMBER.matcher(text).matches() ? Double.parseDouble(text) * watch.scale() : Double.NaN;
            long largest = Samples.largest(histogram.unit());
            if (!(sample >= 0 && sample <= (double) largest)) {
                String wrong = sample >= 0
                        ? ("over the limit of " + largest + " "
                                        + histogram.unit().symbol())
                                .strip()
                        : "not a number of zero or more";
                throw new CodeFailure(name + " found '" + LineMatcher.excerpt(text) + "', which is " + wrong
                        + ", in this line:\n  " + LineMatcher.excerpt(line));
            }
            return new Sighting(watch, line, sample);
        });
    }
}

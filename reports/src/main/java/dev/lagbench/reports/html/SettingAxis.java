package dev.lagbench.reports.html;

import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Nanos;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** The values of a setting as a column that can be plotted. */
public final class SettingAxis {
    private SettingAxis() {}

    /** Empty unless every value is a number, and all measure the same thing. */
    public static Optional<PageData> of(String key, List<String> values) {
        return withGaps(key, values.stream().map(Optional::of).toList());
    }

    /** Values that are not numbers, side by side in the order given. */
    public static PageData named(String key, List<String> values) {
        List<String> names = values.stream().distinct().toList();
        return CasePlots.column(key, "", values, value -> PlotValues.exact(names.indexOf(value), value))
                .with("names", names);
    }

    public static Optional<PageData> withGaps(String key, List<Optional<String>> values) {
        List<String> given = values.stream().flatMap(Optional::stream).toList();
        List<Dimension.Written> numbers = given.stream()
                .flatMap(value -> Dimension.Written.of(value).stream())
                .toList();
        if (numbers.size() < given.size()
                || numbers.stream().anyMatch(each -> each.number().signum() < 0)) {
            return Optional.empty();
        }
        List<String> units = numbers.stream()
                .filter(each -> each.number().signum() > 0)
                .map(Dimension.Written::unit)
                .distinct()
                .toList();
        if (units.size() == 1) {
            String name = units.get(0).isEmpty() ? key : key + ", in " + units.get(0);
            return Optional.of(column(name, "", values, each -> each.number().doubleValue()));
        }
        for (Dimension dimension : Dimension.values()) {
            if (numbers.stream().allMatch(each -> Double.isFinite(inBase(dimension, each)))) {
                double scale = dimension == Dimension.TIME ? Nanos.MILLI : 1;
                String unit = dimension == Dimension.TIME ? "ms" : dimension == Dimension.LENGTH ? "m" : "";
                return Optional.of(column(key, unit, values, each -> inBase(dimension, each) / scale));
            }
        }
        return Optional.empty();
    }

    /** Not a number where it would take a tick rate, which the cases need not share. */
    private static double inBase(Dimension dimension, Dimension.Written written) {
        return written.number().signum() == 0
                ? 0
                : dimension.convert(written, Double.NaN).orElse(Double.NaN);
    }

    private static PageData column(
            String name, String unit, List<Optional<String>> values, ToDoubleFunction<Dimension.Written> number) {
        return CasePlots.column(
                name,
                unit,
                values,
                each -> each.map(value -> PlotValues.exact(
                                number.applyAsDouble(Dimension.Written.of(value).orElseThrow()), value))
                        .orElse(null));
    }
}

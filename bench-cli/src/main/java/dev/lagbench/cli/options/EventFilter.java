package dev.lagbench.cli.options;

import dev.lagbench.explain.story.Incident;
import dev.lagbench.explain.story.Stretch;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.results.Catalog;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Names;
import dev.lagbench.settings.Nanos;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose which events {@code bench explain} tells. */
public final class EventFilter {
    private static final List<String> KINDS =
            Stream.of(Incident.Kind.values()).map(Incident.Kind::key).toList();

    /** Picocli takes an option's choices from a class. */
    static final class Kinds implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return KINDS.iterator();
        }
    }

    @Option(
            names = "--player",
            paramLabel = "WHO",
            split = ",",
            order = 2,
            description = "Only these players, by number from 1 or by group.")
    List<String> players = new ArrayList<>();

    @Option(names = "--from", paramLabel = "TIME", order = 3, description = "Only from this time on, such as 12.4s.")
    String from = "0";

    @Option(names = "--to", paramLabel = "TIME", order = 4, description = "Only up to this time.")
    @Nullable
    String to;

    @Option(
            names = "--kind",
            paramLabel = "KIND",
            split = ",",
            order = 5,
            completionCandidates = Kinds.class,
            description = "Only these kinds: ${COMPLETION-CANDIDATES}.")
    List<String> kinds = new ArrayList<>();

    @Option(
            names = "--cause",
            paramLabel = "CAUSE",
            split = ",",
            order = 6,
            description = "Only these causes, such as ack_lost.")
    List<String> causes = new ArrayList<>();

    /** The filters as they apply to one scenario. An empty set lets everything through. */
    public record EventChoice(Set<Integer> players, long from, long to, Set<String> kinds, Set<String> causes) {
        public boolean shows(Incident incident) {
            // Times are read off the output, which rounds them to the millisecond.
            long at = (incident.at() + Nanos.MILLI / 2) / Nanos.MILLI * Nanos.MILLI;
            return has(players, incident.player())
                    && Math.max(at, incident.at()) >= from
                    && Math.min(at, incident.at()) <= to
                    && has(kinds, incident.kind().key())
                    && has(causes, incident.cause());
        }

        public boolean shows(Stretch stretch) {
            return has(players, stretch.player()) && stretch.end() > from && stretch.start() <= to;
        }

        private static <T> boolean has(Set<T> chosen, T item) {
            return chosen.isEmpty() || chosen.contains(item);
        }
    }

    /** Refuses what could match nothing in this scenario, so that a slip does not read as a clean run. */
    public EventChoice choose(List<String> groups, Catalog catalog, double tickRate) throws IOException {
        long start = time("--from", from, tickRate);
        long end = to == null ? Long.MAX_VALUE : time("--to", to, tickRate);
        if (start > end) {
            throw new IOException("--from " + from + " is after --to " + to);
        }
        Set<Integer> numbers = new HashSet<>();
        for (String who : players) {
            numbers.addAll(players(who.strip(), groups));
        }
        return new EventChoice(
                numbers, start, end, among("kind", kinds, KINDS), among("cause", causes, causesOf(catalog)));
    }

    private static long time(String option, String text, double tickRate) throws IOException {
        OptionalDouble nanos = Dimension.Written.of(text)
                .map(written -> written.number().signum() == 0
                        ? OptionalDouble.of(0)
                        : Dimension.TIME.convert(written, tickRate))
                .orElse(OptionalDouble.empty());
        if (nanos.orElse(-1) < 0) {
            throw new IOException(option + ": expected a time with its unit, such as 12.4s, not '" + text + "'");
        }
        return (long) nanos.getAsDouble();
    }

    private static List<Integer> players(String who, List<String> groups) throws IOException {
        int number = who.matches("[0-9]{1,9}") ? Integer.parseInt(who) : 0;
        if (number >= 1 && number <= groups.size()) {
            return List.of(number);
        }
        Set<String> names = new LinkedHashSet<>(groups);
        String group = Names.find(who, names)
                .orElseThrow(
                        () -> new IOException("--player: there is no player '" + who + "'; give a number from 1 to "
                                + groups.size() + ", or one of the groups " + String.join(", ", names)));
        return IntStream.rangeClosed(1, groups.size())
                .filter(player -> groups.get(player - 1).equals(group))
                .boxed()
                .toList();
    }

    private static Set<String> among(String what, List<String> typed, List<String> known) throws IOException {
        Set<String> found = new HashSet<>();
        for (String name : typed) {
            found.add(Names.find(name, known)
                    .or(() -> Names.find(name.replaceFirst("[sS]$", ""), known))
                    .orElseThrow(() -> new IOException("--" + what + ": " + Names.unknown(what, name, known))));
        }
        return found;
    }

    private static List<String> causesOf(Catalog catalog) {
        List<Metric.Counter> counters = catalog.counters();
        Stream<String> parts = counters.stream()
                .map(Metric.Counter::name)
                .filter(name -> name.matches(
                                "(timeouts|corrections|downtime|commands\\.refused|shots\\.denied|remote\\.starved)\\.[^.]+")
                        || name.equals(Metrics.BEHIND_COVER.name()))
                .map(name -> name.substring(name.lastIndexOf('.') + 1));
        Stream<String> faults = counters.stream().filter(Incident::isOtherFault).map(Metric.Counter::name);
        return Stream.concat(parts, faults).distinct().toList();
    }
}

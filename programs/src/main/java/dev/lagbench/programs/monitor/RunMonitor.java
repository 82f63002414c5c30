package dev.lagbench.programs.monitor;

import dev.lagbench.chance.Chance;
import dev.lagbench.exec.Warnings;
import dev.lagbench.explain.story.Incident;
import dev.lagbench.explain.story.Story;
import dev.lagbench.explain.story.Transcript;
import dev.lagbench.game.Tolerance;
import dev.lagbench.measure.Meaning;
import dev.lagbench.measure.Metric;
import dev.lagbench.measure.Metrics;
import dev.lagbench.observe.Downtime;
import dev.lagbench.observe.HostTime;
import dev.lagbench.observe.RunContext;
import dev.lagbench.programs.Programs;
import dev.lagbench.programs.Watch;
import dev.lagbench.results.DowntimeCause;
import dev.lagbench.results.Meter;
import dev.lagbench.results.Results;
import dev.lagbench.results.Tally;
import dev.lagbench.results.Wording;
import dev.lagbench.scenario.ProgramModel;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.scenario.TimelineSettings;
import dev.lagbench.schedule.ActivePeriods;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Values;
import dev.lagbench.sim.Run;
import dev.lagbench.sim.clock.Clock;
import dev.lagbench.sim.script.Recurring;
import dev.lagbench.sim.script.Timeline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Measures and records one run of programs, on either clock. Only {@link #printed} may be called from any thread. */
public final class RunMonitor {
    /** In place of a player's number. */
    public static final int SERVER = -1;

    /** Play begins this long after the last client is ready. */
    public static final long LEAD_IN = Nanos.SECOND;

    /** How many lines from before the lead-in are kept. */
    public static final int MOST_EARLY_LINES = 5000;

    /** Of {@link PacketLog}, for all players together. */
    static final int PIECES = 48;

    /** TCP waits up to two minutes between tries. */
    private static final long LONGEST_RETRY = 130 * Nanos.SECOND;

    private static final int MOST_INCIDENTS = 5000;
    private static final Map<String, Incident.Kind> KNOWN_KINDS = Map.of(
            Metrics.CORRECTIONS.name(), Incident.Kind.CORRECTION,
            Metrics.ROLLBACKS.name(), Incident.Kind.ROLLBACK,
            Metrics.TIMEOUTS.name(), Incident.Kind.TIMEOUT);

    /** Where the server's lines count when the players are in several groups. */
    private static final String SERVERS_OWN = "(server)";

    /** Makes a program stand still, or go on. */
    public interface Freezer {
        void set(int player, boolean frozen);
    }

    private record Folding(int player, String metric) {}

    final Scenario scenario;
    final RunContext context;
    final Set<String> touched = new TreeSet<>();
    private final long patience;
    private final Map<String, Meter> meters = new LinkedHashMap<>();
    private final List<PlayerMonitor> players = new ArrayList<>();
    private final Map<Folding, Long> lastSeen = new HashMap<>();
    private final List<Incident> incidents = new ArrayList<>();
    private final OutputLog output = new OutputLog();
    private final Meter serverMeter;
    private long incidentsSeen;

    /** Runs are numbered from 1. The clock stands at the start of the lead-in. */
    public RunMonitor(Programs programs, Scenario scenario, int run) {
        Clock clock = new Clock(-LEAD_IN, scenario.players());
        this.scenario = scenario;
        this.patience = programs.patienceNanos();
        this.context = new RunContext(
                run,
                scenario.players(),
                clock,
                scenario.durationNanos(),
                scenario.durationNanos(),
                scenario.rules(),
                scenario.catalog(),
                null,
                new Tolerance(scenario.rules(), Values.NONE),
                new HostTime(clock),
                new ArrayList<>());
        for (Scenario.Group group : scenario.groups()) {
            Meter meter = meters.computeIfAbsent(group.name(), name -> new Meter());
            for (int member = 0; member < group.count(); member++) {
                players.add(new PlayerMonitor(this, players.size(), group, member, meter));
            }
        }
        boolean apart = meters.size() > 1 && programs.watches().stream().anyMatch(Watch::fromServer);
        serverMeter = apart ? meters.computeIfAbsent(SERVERS_OWN, name -> new Meter()) : players.get(0).meter;
    }

    /** What messages and the log call a program. Players are numbered from 0. */
    public static String nameOf(int player) {
        return player == SERVER ? "server" : "player " + (player + 1);
    }

    public Clock clock() {
        return context.clock();
    }

    public PlayerMonitor player(int player) {
        return players.get(player);
    }

    /** For what belongs to no player. */
    public Meter serverMeter() {
        return serverMeter;
    }

    /** Puts the timeline's freezes on the clock. */
    public void scheduleFreezes(Freezer freezer) {
        for (int player = 0; player < players.size(); player++) {
            schedule(freezes(player), player, List.of(players.get(player)), freezer);
        }
        schedule(freezes(SERVER), SERVER, players, freezer);
    }

    /** When one program is frozen. Each call gives periods of its own. */
    public ActivePeriods freezes(int player) {
        Chance run = Chance.of(scenario.seed(), context.run());
        return player == SERVER
                ? new Timeline(scenario, SERVER, "", run.split("server"), context.clearAt())
                        .periods(TimelineSettings.SERVER_FREEZE)
                : new Timeline(
                                scenario,
                                player,
                                scenario.groupNames().get(player),
                                Run.chanceOf(run, player),
                                context.clearAt())
                        .periods(TimelineSettings.FREEZE);
    }

    private void schedule(ActivePeriods periods, int player, List<PlayerMonitor> affected, Freezer freezer) {
        DowntimeCause cause = player == SERVER ? DowntimeCause.SERVER_FROZEN : DowntimeCause.FROZEN;
        Recurring.during(clock(), periods, frozen -> {
            long until = periods.endOf(clock().now());
            affected.forEach(each -> each.frozen(cause, frozen, until));
            freezer.set(player, frozen);
        });
    }

    public void printed(int player, long at, String line) {
        output.add(new Transcript.Line(at, nameOf(player), line));
    }

    /** Counts a watched line that a program printed at this time. */
    public void saw(int player, long at, Sighting sighting) {
        Watch watch = sighting.watch();
        boolean inPlay = at >= 0 && at < context.playEnd();
        if (inPlay) {
            touched.add(ProgramModel.SEEN + watch.metric().name());
        }
        if (inPlay && player != SERVER) {
            players.get(player).seen.add(watch.metric());
        }
        Long before = lastSeen.put(new Folding(player, watch.metric().name()), at);
        boolean folded = before != null && watch.foldNanos() > 0 && at - before <= watch.foldNanos();
        if (folded || !inPlay) {
            return;
        }
        Transcript.Line line = new Transcript.Line(at, nameOf(player), LineMatcher.excerpt(sighting.line()));
        players.get(Math.max(0, player)).packets.printed(line);
        Meter meter = player == SERVER ? serverMeter : players.get(player).meter;
        if (watch.metric() instanceof Metric.Histogram histogram) {
            meter.of(histogram)
                    .add(Math.round(sighting.sample() * histogram.unit().steps()));
        } else if (watch.metric() instanceof Metric.Counter counter) {
            meter.of(counter).increment();
            tell(player, at, counter, sighting.line());
        }
    }

    private void tell(int player, long at, Metric.Counter counter, String line) {
        List<Incident.Fact> facts = new ArrayList<>();
        Trouble trouble = Trouble.NOTHING;
        if (player != SERVER) {
            Optional<RecentTrouble.Met> met = players.get(player).trouble.at(at);
            trouble = met.map(RecentTrouble.Met::trouble).orElse(trouble);
            players.get(player).meter.of(trouble.partOf(counter)).increment();
            met.ifPresent(each -> facts.add(new Incident.Fact(
                    Math.min(at, each.start()),
                    "there was " + each.trouble().words()
                            + (each.end() > each.start() ? " until " + Wording.time(each.end()) : ""))));
        }
        if (counter.meaning().role() != Meaning.Role.FAULT) {
            return;
        }
        String who = player == SERVER ? "the server" : "the client";
        facts.add(new Incident.Fact(at, who + " printed: " + LineMatcher.excerpt(line)));
        String when = trouble == Trouble.NOTHING ? "while the link was calm" : "just after " + trouble.words();
        Incident.Kind kind = KNOWN_KINDS.getOrDefault(counter.name(), Incident.Kind.FAULT);
        players.get(Math.max(0, player)).packets.mark(kind, at);
        // An incident needs a player, and the server's lines are shown with the first.
        add(
                kind,
                kind == Incident.Kind.FAULT || player == SERVER ? counter.name() : trouble.key(),
                Math.max(0, player),
                at,
                player == SERVER ? "printed by the server" : "printed " + when,
                facts);
    }

    void couldNotPlay(int player, Downtime.Span span) {
        long start = Math.max(0, span.start());
        long length = Math.min(span.end(), context.playEnd()) - start;
        String text = span.cause().counter().help() + " It lasted " + Wording.duration(length) + ".";
        // Where spans begin together, the cause that is told is the one that is counted.
        Predicate<Incident> together = earlier -> earlier.kind() == Incident.Kind.DOWNTIME
                && earlier.player() == player + 1
                && Math.abs(earlier.at() - start) < Nanos.SECOND;
        if (incidents.removeIf(together.and(earlier ->
                DowntimeCause.valueOf(earlier.cause().toUpperCase(Locale.ROOT)).compareTo(span.cause()) > 0))) {
            incidentsSeen--;
        }
        if (incidents.stream().noneMatch(together)) {
            String cause = span.cause().name().toLowerCase(Locale.ROOT);
            add(
                    Incident.Kind.DOWNTIME,
                    cause,
                    player,
                    start,
                    "could not play",
                    List.of(new Incident.Fact(start, text)));
        }
    }

    private void add(Incident.Kind kind, String cause, int player, long at, String title, List<Incident.Fact> facts) {
        if (++incidentsSeen <= MOST_INCIDENTS) {
            List<Incident.Exchange> messages = kind == Incident.Kind.DOWNTIME
                    ? List.of()
                    : players.get(player).packets.around(at);
            incidents.add(new Incident(kind, cause, player + 1, at, title, 0, facts, List.of(), null, messages));
        }
    }

    public void warn(String text) {
        touched.add(Warnings.SAID + text);
    }

    /** The same run was played twice, and went differently. */
    public void notRepeatable() {
        touched.add(ProgramModel.NOT_REPEATABLE);
        warn("the first run went differently when it was played again, so these runs are not paired or replayed."
                + " The programs depend on something that the virtual clock does not control");
    }

    /** A program ended before play did. */
    public void crashed(int player, String message) {
        players.get(Math.max(0, player)).observer.violation("keeps_running", message);
    }

    /** Whether play is over, and traffic has resumed or has had all the time that it could need. */
    public boolean over(IntPredicate running) {
        long waited = clock().now() - context.playEnd();
        return waited >= 0
                && silent(running).allMatch(each -> waited >= (each.retrying() ? patience + LONGEST_RETRY : patience));
    }

    private Stream<PlayerMonitor> silent(IntPredicate running) {
        return IntStream.range(0, players.size())
                .filter(player -> running.test(SERVER) && running.test(player))
                .mapToObj(players::get)
                .filter(each -> each.silentEnd().isPresent());
    }

    /** Closes the counts. {@code running} tells which programs have not ended. */
    public void finish(IntPredicate running) {
        String wait = Wording.duration(clock().now() - context.playEnd());
        if (context.violations().isEmpty()) {
            silent(running)
                    .forEach(each -> each.observer.violation(
                            "traffic_resumes",
                            each.silentEnd().orElseThrow() + " in the " + wait
                                    + " after play, though the link was clear"));
        }
        for (PlayerMonitor player : players) {
            player.observer.finish();
            player.trouble.finish(player.meter);
        }
        warnOfQuietPlayers();
    }

    /** A client that has stopped printing lowers every count of faults. */
    private void warnOfQuietPlayers() {
        for (Metric metric : context.catalog().all()) {
            long printing = players.stream()
                    .filter(player -> player.seen.contains(metric))
                    .count();
            if (metric.meaning().role() == Meaning.Role.PROGRESS && printing > 0 && printing < players.size()) {
                warn("in some run, a player printed no line of '" + metric.name()
                        + "' while others did; check that every client plays");
            }
        }
    }

    public boolean broken() {
        return !context.violations().isEmpty();
    }

    public Results results() {
        Map<String, Tally> tallies = new LinkedHashMap<>();
        long millis = Math.max(1, scenario.durationNanos() / Nanos.MILLI);
        meters.forEach((name, meter) -> tallies.put(
                name, meter.toTally(context.catalog(), millis * Collections.frequency(scenario.groupNames(), name))));
        return Results.ofRun(context.run(), tallies, List.copyOf(context.violations()), touched);
    }

    public Story story(Results results) {
        return new Story(
                context.run(),
                scenario.groupNames(),
                false,
                scenario.durationNanos(),
                scenario.durationNanos(),
                incidents.stream()
                        .sorted(Comparator.comparingLong(Incident::at))
                        .toList(),
                incidentsSeen,
                players.stream()
                        .flatMap(player -> player.packets.stretches().stream())
                        .toList(),
                List.of(),
                results.violations(),
                output.transcript(results));
    }
}

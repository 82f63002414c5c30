package dev.lagbench.explain.record;

import dev.lagbench.link.pipe.Tap;
import dev.lagbench.measure.Metrics;
import dev.lagbench.node.Press;
import dev.lagbench.observe.IncidentListener;
import dev.lagbench.observe.PlayerView;
import dev.lagbench.observe.RunContext;
import dev.lagbench.schedule.ActivePeriods;
import dev.lagbench.schedule.RateSchedule;
import dev.lagbench.settings.Nanos;
import dev.lagbench.sim.RunListener;
import dev.lagbench.sim.clock.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/** Records one run. It only listens and reads, so the run's results are what they would have been. */
public final class Recorder implements RunListener {

    private static final int CHECKS_PER_SECOND = 30;

    /** Places are sampled on every tick up to these rates, which bound the recorder's memory. */
    private static final int MOST_SAMPLES_PER_SECOND = 128;

    private static final int MOST_SAMPLES_IN_A_CROWD = 30;
    private static final int CROWD = 50;

    private final Clock clock;
    private final RecordingContext setup;
    private final RecordingSink sink;
    private final Map<Press, PressRecord> pressRecords = new WeakHashMap<>();
    private final List<IncidentBuilder> players = new ArrayList<>();
    private long checks;
    private long samples;

    public Recorder(RunContext context, ModelSettings modelSettings, boolean serverless, RecordingSink sink) {
        this.clock = context.clock();
        this.setup = new RecordingContext(
                context.rules(),
                context.players(),
                context.tolerance(),
                modelSettings,
                serverless,
                context.catalog().has(Metrics.LEAD));
        this.sink = sink;
    }

    /** So many seconds in nanoseconds, rounded to whole chunks and to at least one. */
    public static long wholeChunks(double seconds) {
        double nanos = Math.min(seconds * Nanos.SECOND, (double) Nanos.NEVER);
        return Math.max(1, Math.round(nanos / Chunk.LENGTH)) * Chunk.LENGTH;
    }

    @Override
    public IncidentListener watch(int player, PlayerView view) {
        players.add(new IncidentBuilder(setup, player, view, players::get, pressRecords, sink));
        return players.get(player);
    }

    @Override
    public Tap route(int from, int to) {
        PipeLog route = new PipeLog(
                pressRecords,
                from == SERVER ? null : players.get(from).playerLog,
                to == SERVER ? null : players.get(to).playerLog);
        if (to == SERVER) {
            players.get(from).toServer = route;
        } else {
            players.get(to).incoming.put(from, route);
        }
        return route;
    }

    @Override
    public void follow(int player, String kind, ActivePeriods periods) {
        players.get(player).background.follow(kind, periods);
    }

    @Override
    public void followRates(int player, RateSchedule frames, RateSchedule serverTicks) {
        players.get(player).background.followRates(frames, serverTicks);
    }

    @Override
    public void eventDue(int player, String name) {
        players.get(player).background.eventDue(name, clock.now());
    }

    public void start() {
        clock.at(0, this::check);
        if (sink.watchesPlay()) {
            clock.at(0, this::sample);
        }
    }

    private void sample() {
        for (IncidentBuilder player : players) {
            player.playerLog.sample(clock.now(), players.size());
        }
        double rate = Math.min(
                setup.rules().tickRate(), players.size() > CROWD ? MOST_SAMPLES_IN_A_CROWD : MOST_SAMPLES_PER_SECOND);
        clock.at((long) Math.ceil((double) ++samples * Nanos.SECOND / rate), this::sample);
    }

    private void check() {
        long now = clock.now();
        for (IncidentBuilder player : players) {
            player.background.catchUp(now);
            player.closeDowntimeBefore(now, now);
        }
        sink.reached(now);
        clock.at(++checks * Nanos.SECOND / CHECKS_PER_SECOND, this::check);
    }

    /** The run is over, or is to be played no further. */
    public void finish() {
        for (IncidentBuilder player : players) {
            player.closeDowntimeBefore(Nanos.NEVER, clock.now());
            player.playerLog.finish(clock.now());
        }
        sink.reached(Nanos.NEVER);
    }
}

package dev.lagbench.explain;

import dev.lagbench.run.RunListener;

import dev.lagbench.chance.Spells;
import dev.lagbench.link.pipe.Tap;
import dev.lagbench.measure.Metrics;
import dev.lagbench.node.Press;
import dev.lagbench.observe.Session;
import dev.lagbench.observe.Witness;
import dev.lagbench.time.Clock;
import dev.lagbench.time.Nanos;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/** Records one run. It only listens and reads, so the run's results are what they would have been. */
public final class Recorder implements RunListener {

    private static final int SAMPLES_PER_SECOND = 30;

    private final Clock clock;
    private final Setup setup;
    private final Audience audience;
    private final Map<Press, Attempt> attempts = new WeakHashMap<>();
    private final List<Notebook> players = new ArrayList<>();
    private long samples;

    public Recorder(Session session, Knobs knobs, boolean serverless, Audience audience) {
        this.clock = session.clock();
        this.setup = new Setup(
                session.rules(),
                session.tolerance(),
                knobs,
                serverless,
                session.catalog().has(Metrics.LEAD));
        this.audience = audience;
    }

    /** So many seconds in nanoseconds, rounded to whole chunks and to at least one. */
    public static long wholeChunks(double seconds) {
        double nanos = Math.min(seconds * Nanos.SECOND, (double) Nanos.NEVER);
        return Math.max(1, Math.round(nanos / Chunk.LENGTH)) * Chunk.LENGTH;
    }

    @Override
    public Witness watch(int player, View view) {
        players.add(
                new Notebook(setup, player, view, other -> players.get(other).skew(), attempts, audience));
        return players.get(player);
    }

    @Override
    public Tap route(int from, int to) {
        Route route = new Route(
                attempts, from == SERVER ? null : players.get(from).diary, to == SERVER ? null : players.get(to).diary);
        if (to == SERVER) {
            players.get(from).toServer = route;
        } else {
            players.get(to).incoming.put(from, route);
        }
        return route;
    }

    @Override
    public void follow(int player, String kind, Spells spells) {
        players.get(player).background.follow(kind, spells);
    }

    @Override
    public void eventDue(int player, String name) {
        players.get(player).background.eventDue(name, clock.now());
    }

    public void start() {
        clock.at(0, this::sample);
    }

    private void sample() {
        long now = clock.now();
        for (Notebook player : players) {
            player.background.catchUp(now);
            player.closeStoppageBefore(now, now);
            player.diary.sample(now, players.size());
        }
        audience.reached(now);
        clock.at(++samples * Nanos.SECOND / SAMPLES_PER_SECOND, this::sample);
    }

    /** The run is over, or is to be played no further. */
    public void finish() {
        for (Notebook player : players) {
            player.closeStoppageBefore(Nanos.NEVER, clock.now());
            player.diary.finish(clock.now());
        }
        audience.reached(Nanos.NEVER);
    }
}

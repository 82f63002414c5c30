package dev.lagbench.observe;

import dev.lagbench.game.Crowd;
import dev.lagbench.game.Point;
import dev.lagbench.game.State;
import dev.lagbench.game.Step;
import dev.lagbench.game.View;
import dev.lagbench.link.pipe.Pipe;
import dev.lagbench.measure.Metrics;
import dev.lagbench.measure.StarvationCause;
import dev.lagbench.results.Count;
import dev.lagbench.results.Samples;
import dev.lagbench.settings.Nanos;
import org.jspecify.annotations.Nullable;

/** Measures what one client draws of the others. It watches one of them at a time, so a crowd costs no more than a pair. */
final class ViewObserver {
    /** It takes the nearest few in turn, for a second each. */
    private static final int NEIGHBOURS = 4;

    final SnapshotTrace snapshots;

    private final RunContext context;
    private final PlayerCounters counters;
    private final int player;
    private final OtherPlayers others;
    private final boolean interpolates;
    private final Count frames;
    private final Samples ages;
    private final Samples errors;

    private int watched = Step.NOBODY;
    private int turns;
    private long chooseAt = Long.MIN_VALUE;
    private @Nullable Point lastDrawn;
    private long lastFrame = Long.MIN_VALUE;
    private double lastTick = Double.NaN;
    private long movedAt;
    private @Nullable Starvation starving;

    ViewObserver(RunContext context, PlayerCounters counters, int player, Pipe down, OtherPlayers others) {
        this.context = context;
        this.counters = counters;
        this.player = player;
        this.others = others;
        this.snapshots = new SnapshotTrace(down);
        this.interpolates = context.catalog().has(Metrics.STARVED);
        this.frames = counters.of(Metrics.REMOTE_FRAMES);
        this.ages = counters.of(Metrics.REMOTE_AGE);
        this.errors = counters.of(Metrics.REMOTE_ERROR);
    }

    /** Ticks that run in a batch are one frame. */
    void frame(@Nullable View view) {
        long now = context.clock().now();
        if (now == lastFrame) {
            return;
        }
        lastFrame = now;
        boolean fed = snapshots.takeArrival();
        Crowd truth = others.server();
        if (!context.playing(now) || truth.present() <= (truth.get(player) == null ? 0 : 1)) {
            endStarvation(now, 0);
            return;
        }
        frames.increment();
        double jump = view == null ? 0 : measure(view, truth, now);
        StarvationCause starved = interpolates ? whyStarved(view, now) : null;
        if (starving != null && (fed || starved == null)) {
            counters.of(Metrics.REMOTE_JUMP).addMetres(jump);
        }
        if (starved != null) {
            starve(starved, now);
        } else {
            endStarvation(now, jump);
        }
    }

    /** A view that has stopped, or has nobody in it, is starved whatever netcode says of it. */
    private @Nullable StarvationCause whyStarved(@Nullable View view, long now) {
        if (view == null) {
            return snapshots.anyArrived() ? StarvationCause.NOT_DRAWN : snapshots.whyStarved(now);
        }
        if (view.tick() != lastTick) {
            lastTick = view.tick();
            movedAt = now;
        }
        if (view.starved()) {
            return snapshots.whyStarved(now);
        }
        return now - movedAt > Silence.CUT_OFF || view.from().present() < 2 ? StarvationCause.NOT_DRAWN : null;
    }

    /** Gives how far the watched player has moved on the screen since the last frame. */
    private double measure(View view, Crowd truth, long now) {
        long age = now - others.ticks().timeOf(view.tick());
        if (age < 0 && !view.starved()) {
            counters.violation(
                    "views_are_past", "the client drew a tick that the server had not run, and not as a guess");
        }
        ages.addNanos(age);
        Point before = lastDrawn;
        Point drawn = watched == Step.NOBODY ? null : view.place(watched);
        double moved = before == null || drawn == null ? 0 : drawn.distanceTo(before);
        if (drawn == null || now >= chooseAt) {
            drawn = watchNext(view, now);
        }
        lastDrawn = drawn;
        State actual = drawn == null ? null : truth.get(watched);
        if (drawn != null && actual != null) {
            errors.addMetres(drawn.distanceTo(Point.of(actual)));
        }
        return moved;
    }

    private @Nullable Point watchNext(View view, long now) {
        int[] nearest = view.from().nearestTo(player, NEIGHBOURS);
        watched = nearest.length == 0 ? Step.NOBODY : nearest[turns++ % nearest.length];
        chooseAt = now + Nanos.SECOND;
        return watched == Step.NOBODY ? null : view.place(watched);
    }

    private void starve(StarvationCause cause, long now) {
        counters.count(cause.counter());
        Starvation earlier = starving;
        starving = earlier == null || (earlier.cause() == StarvationCause.NONE_DUE && cause != earlier.cause())
                ? new Starvation(
                        cause,
                        earlier == null ? now : earlier.start(),
                        now,
                        earlier == null ? 1 : earlier.frames() + 1,
                        snapshots.nextSentAt(),
                        0)
                : new Starvation(
                        earlier.cause(), earlier.start(), now, earlier.frames() + 1, earlier.lackedSentAt(), 0);
    }

    void endStarvation(long now, double jump) {
        Starvation over = starving;
        if (over != null) {
            starving = null;
            counters.listener.starved(
                    new Starvation(over.cause(), over.start(), now, over.frames(), over.lackedSentAt(), jump));
        }
    }
}

package dev.lagbench.observe;

import static dev.lagbench.observe.Observed.nanos;
import static dev.lagbench.observe.Observed.state;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.game.Crowd;
import dev.lagbench.game.View;
import dev.lagbench.link.Rig;
import dev.lagbench.measure.Metrics;
import dev.lagbench.measure.StarvationCause;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A player at the origin draws two others, who stand 1m and 2m east. A tick is 10ms, and times are in milliseconds. */
class ViewObserverTest {
    private final Observed run = new Observed(
            10_000,
            Metrics.REMOTE_FRAMES,
            Metrics.REMOTE_AGE,
            Metrics.REMOTE_ERROR,
            Metrics.REMOTE_JUMP,
            Metrics.STARVED,
            StarvationCause.NONE_DUE.counter(),
            StarvationCause.SNAPSHOT_LOST.counter());
    private final ServerTicks ticks = new ServerTicks();
    private final List<Starvation> told = new ArrayList<>();
    private final ViewObserver views = new ViewObserver(
            run.context,
            run.counters,
            0,
            new Rig("").link.down(),
            new OtherPlayers(crowd(1, 2), player -> state(0), ticks));

    ViewObserverTest() {
        ticks.stepped(0, 0, 1e7);
        run.counters.listener = new IncidentListener() {
            @Override
            public void starved(Starvation starvation) {
                told.add(starvation);
            }
        };
    }

    private static Crowd crowd(double near, double far) {
        return Crowd.of(List.of(state(0), state(near), state(far)));
    }

    private void draw(long time, Crowd players, boolean starved) {
        run.at(time);
        views.frame(View.of(time / 10.0, players, starved));
    }

    /** Only the further one is drawn out of place, by a millimetre. */
    @Test
    void theNeighboursAreWatchedInTurnForASecondEach() {
        for (long time = 0; time < 3000; time += 100) {
            draw(time, crowd(1, 2.001), false);
        }
        assertThat(run.samples(Metrics.REMOTE_ERROR).count()).isEqualTo(30);
        assertThat(run.samples(Metrics.REMOTE_ERROR).mean()).isEqualTo(1000.0 * 10 / 30);
    }

    /** The snapshot of 15ms is lost, and the watched player leaps a millimetre when the view goes on. */
    @Test
    void starvedFramesInARowAreToldOnceWithTheLinksFaultAndTheirJump() {
        draw(0, crowd(1, 2), false);
        draw(10, crowd(1, 2), true);
        views.snapshots.sent(nanos(15));
        draw(20, crowd(1, 2), true);
        draw(30, crowd(1, 2), true);
        draw(40, crowd(1.001, 2), false);
        assertThat(told)
                .containsExactly(
                        new Starvation(StarvationCause.SNAPSHOT_LOST, nanos(10), nanos(40), 3, nanos(15), 1.001 - 1));
        assertThat(run.samples(Metrics.REMOTE_JUMP).count()).isEqualTo(1);
        assertThat(run.samples(Metrics.REMOTE_JUMP).mean()).isEqualTo(1000);
    }

    @Test
    void starvationEndsWithPlay() {
        draw(9990, crowd(1, 2), true);
        draw(10_000, crowd(1, 2), true);
        assertThat(told).extracting(Starvation::frames).containsExactly(1L);
    }

    @Test
    void aClientThatDrawsNothingIsToBlameOnceItHasASnapshot() {
        views.frame(null);
        assertThat(run.count(StarvationCause.NOT_DRAWN.counter())).isZero();
        views.snapshots.arrived(0, run.at(10));
        views.frame(null);
        assertThat(run.count(StarvationCause.NONE_DUE.counter())).isEqualTo(1);
        assertThat(run.count(StarvationCause.NOT_DRAWN.counter())).isEqualTo(1);
    }

    @Test
    void aPlayerWhoIsAloneHasNoFrames() {
        OtherPlayers nobody = new OtherPlayers(Crowd.of(List.of(state(0))), player -> state(0), ticks);
        new ViewObserver(run.context, run.counters, 0, new Rig("").link.down(), nobody).frame(null);
        assertThat(run.count(Metrics.REMOTE_FRAMES)).isZero();
    }

    /** A trip counts as at most twice the usual one and a millisecond, and for a sixteenth: 15ms becomes 16ms. */
    @Test
    void oneStallHardlyMovesTheTimeAtWhichASnapshotIsDue() {
        views.snapshots.arrived(0, nanos(15));
        views.snapshots.arrived(nanos(10), nanos(1000));
        views.snapshots.sent(nanos(1000));
        assertThat(views.snapshots.whyStarved(nanos(1016))).isEqualTo(StarvationCause.NONE_DUE);
        assertThat(views.snapshots.whyStarved(nanos(1016) + 1)).isEqualTo(StarvationCause.SNAPSHOT_LOST);
    }
}

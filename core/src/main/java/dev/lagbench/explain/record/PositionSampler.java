package dev.lagbench.explain.record;

import dev.lagbench.explain.story.Stretch;
import dev.lagbench.game.Field;
import dev.lagbench.game.State;
import dev.lagbench.observe.PlayerView;
import java.util.List;

/** Takes the samples of one player. */
final class PositionSampler {
    private static final int NEIGHBOURS = 3;
    /** Looking at every other player is most of the work in a crowd, so it is done once a second. */
    private static final int SAMPLES_PER_SEARCH = 30;

    private final int player;
    private final PlayerView view;
    private final boolean serverless;
    private final int entities;
    private final SmoothedPosition slide;
    private int[] nearest = {};
    private long taken;

    PositionSampler(int player, PlayerView view, RecordingContext setup) {
        this.player = player;
        this.view = view;
        this.serverless = setup.serverless();
        this.entities = setup.rules().entities().size();
        this.slide = new SmoothedPosition(setup.modelSettings());
    }

    /** Notes where the prediction is, as a correction may be about to move it. */
    void glance() {
        slide.see(view.predicted().get());
    }

    void corrected(Evidence.Overruling correction, long at) {
        slide.corrected(view.predicted().get(), correction, at);
    }

    Stretch.Sample sample(long now, int players) {
        if (taken++ % SAMPLES_PER_SEARCH == 0) {
            findNearest(players + entities);
        }
        Stretch.Neighbour[] others = new Stretch.Neighbour[nearest.length];
        for (int i = 0; i < nearest.length; i++) {
            others[i] = new Stretch.Neighbour(nearest[i] + 1, place(view.world().apply(nearest[i])));
        }
        Stretch.Place predicted = place(view.predicted().get());
        return new Stretch.Sample(
                now,
                slide.drawn(predicted, now),
                predicted,
                serverless ? null : place(view.world().apply(player)),
                (float) view.lead().getAsDouble(),
                List.of(others));
    }

    private void findNearest(int players) {
        State me = view.world().apply(player);
        double[] distances = new double[players];
        for (int other = 0; other < players; other++) {
            distances[other] = Field.POSITION.distance(me, view.world().apply(other));
        }
        distances[player] = Double.POSITIVE_INFINITY;
        nearest = new int[Math.min(NEIGHBOURS, players - 1)];
        for (int i = 0; i < nearest.length; i++) {
            for (int other = 1; other < players; other++) {
                nearest[i] = distances[other] < distances[nearest[i]] ? other : nearest[i];
            }
            distances[nearest[i]] = Double.POSITIVE_INFINITY;
        }
    }

    private static Stretch.Place place(State state) {
        return new Stretch.Place((float) state.x(), (float) state.y(), (float) state.z());
    }
}

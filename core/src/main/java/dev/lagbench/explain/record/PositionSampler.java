package dev.lagbench.explain.record;

import dev.lagbench.explain.story.Stretch;
import dev.lagbench.game.Field;
import dev.lagbench.game.Point;
import dev.lagbench.game.State;
import dev.lagbench.game.View;
import dev.lagbench.observe.PlayerView;
import dev.lagbench.settings.Nanos;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes the samples of one player. */
final class PositionSampler {
    private static final int NEIGHBOURS = 3;

    final TruePositions truth = new TruePositions();
    /** The input or frame that the player's machine ran last. */
    long tick = -1;

    private final IntFunction<TruePositions> truths;
    private final int player;
    private final PlayerView view;
    private final boolean serverless;
    private final int entities;
    private final SmoothedPosition slide;
    private int[] nearest = {};
    private long searchAt;

    PositionSampler(int player, PlayerView view, RecordingContext setup, IntFunction<TruePositions> truths) {
        this.truths = truths;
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

    Stretch.Jump corrected(Evidence.Overruling correction, long at) {
        State present = view.predicted().get();
        return new Stretch.Jump(slide.corrected(present, correction, at), place(present));
    }

    /** The sample is to be asked for once the other ends have had time to reach its tick. */
    Supplier<Stretch.Sample> sample(long now, int players) {
        // Looking at every other player is most of the work in a crowd.
        if (now >= searchAt) {
            searchAt = now + Nanos.SECOND;
            findNearest(players + entities);
        }
        List<Supplier<Stretch.Neighbour>> others = new ArrayList<>(nearest.length);
        for (int other : nearest) {
            others.add(neighbour(other, players));
        }
        Stretch.Place predicted = place(view.predicted().get());
        Stretch.Place drawn = slide.drawn(predicted, now);
        Stretch.Place server = serverless ? null : place(view.world().apply(player));
        TruePositions.Slot sameTick = serverless ? new TruePositions.Slot() : truth.after(tick);
        float lead = (float) view.lead().getAsDouble();
        return () -> new Stretch.Sample(
                now,
                drawn,
                predicted,
                server,
                sameTick.place,
                lead,
                others.stream().map(Supplier::get).toList());
    }

    private Supplier<Stretch.Neighbour> neighbour(int other, int players) {
        Stretch.Place inWorld = place(view.world().apply(other));
        if (serverless) {
            TruePositions.Slot own = other < players ? truths.apply(other).after(tick) : new TruePositions.Slot();
            return () -> new Stretch.Neighbour(other + 1, inWorld, own.place);
        }
        View frame = view.drawn().get();
        // A view that netcode made itself may have no room for entities.
        Stretch.Place drawn = frame != null
                        && other < Math.min(frame.from().size(), frame.to().size())
                ? placeIfAny(frame.place(other))
                : null;
        return () -> new Stretch.Neighbour(other + 1, drawn, inWorld);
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

    static Stretch.@Nullable Place placeIfAny(@Nullable Point point) {
        return point == null ? null : place(point);
    }

    static Stretch.Place place(Point point) {
        return new Stretch.Place((float) point.x(), 0, (float) point.z());
    }

    static Stretch.Place place(State state) {
        return new Stretch.Place((float) state.x(), (float) state.y(), (float) state.z());
    }
}

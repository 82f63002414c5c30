package dev.lagbench.netcode.view;

import dev.lagbench.game.Crowd;
import dev.lagbench.game.View;
import dev.lagbench.netcode.parts.SortedWindow;
import dev.lagbench.node.Node;
import org.jspecify.annotations.Nullable;

/** Decides at which moment of the server's a client draws the other players. It knows only its own clock and messages. */
public final class Interpolator {
    private static final double CLOCK_SECONDS = 2;
    private static final double ADAPTIVE_SECONDS = 10;
    private static final int FEWEST_SAMPLES = 5;

    /** An adaptive delay covers this share of the waits for a snapshot, and one tick more. */
    private static final double COVERED = 0.98;

    private static final double LONGEST_ADAPTIVE_SECONDS = 1;

    /** While an adaptive delay changes, the others move this much too fast or too slowly. */
    private static final double MOST_STRETCH = 0.1;

    private final Node node;
    private final ViewSettings settings;
    private final SnapshotHistory snapshots = new SnapshotHistory();

    /** For each snapshot, its tick less the client's clock as it came. */
    private final SortedWindow offsets;

    /** For each snapshot, the delay that would just have lasted until it came. */
    private final SortedWindow waits;

    private @Nullable Crowd newest;
    private long newestTick;

    /** Of the newest snapshot, and NaN once it has been noted. Those that come within one frame count as one. */
    private double arrivedAt = Double.NaN;

    private double tickBefore = Double.NaN;
    private double delay = Double.NaN;
    private double drawnAt;
    private double drawn = Double.NEGATIVE_INFINITY;

    public Interpolator(Node node, ViewSettings settings) {
        this.node = node;
        this.settings = settings;
        this.offsets =
                window(settings.interpolation() == ViewSettings.OFF ? 0 : CLOCK_SECONDS * settings.snapshotRate());
        this.waits = window(
                settings.interpolation() == ViewSettings.ADAPTIVE ? ADAPTIVE_SECONDS * settings.snapshotRate() : 0);
    }

    private static SortedWindow window(double samples) {
        return new SortedWindow(Math.max(FEWEST_SAMPLES, (int) samples));
    }

    /** Takes a snapshot that is newer than any before it. */
    public void add(long tick, Crowd players) {
        newest = players;
        newestTick = tick;
        if (settings.interpolation() != ViewSettings.OFF) {
            snapshots.add(tick, players);
            arrivedAt = settings.ticks(node.now());
        }
    }

    /** To call once for each frame. */
    public @Nullable View view() {
        if (newest == null || settings.interpolation() == ViewSettings.OFF) {
            return newest == null ? null : View.of((double) newestTick, newest, false);
        }
        noteArrival();
        double now = settings.ticks(node.now());
        double wanted = now + offsets.median() - delay(now - drawnAt);
        drawnAt = now;
        // Time on the screen never runs backwards.
        drawn = Math.max(drawn, Math.min(wanted, (double) newestTick + settings.extrapolation()));
        snapshots.forgetBefore(drawn);
        return snapshots.at(drawn, Math.max(wanted, drawn) > (double) newestTick + 1e-6);
    }

    private void noteArrival() {
        if (Double.isNaN(arrivedAt)) {
            return;
        }
        offsets.add((double) newestTick - arrivedAt);
        if (settings.interpolation() == ViewSettings.ADAPTIVE) {
            waits.add(
                    Double.isNaN(tickBefore)
                            ? settings.tickRate() / settings.snapshotRate()
                            : arrivedAt + offsets.median() - tickBefore);
        }
        tickBefore = (double) newestTick;
        arrivedAt = Double.NaN;
    }

    private double delay(double passed) {
        if (settings.interpolation() != ViewSettings.ADAPTIVE) {
            return settings.interpolation();
        }
        double wanted = Math.min(waits.quantile(COVERED) + 1, LONGEST_ADAPTIVE_SECONDS * settings.tickRate());
        double most = passed * MOST_STRETCH;
        delay = Double.isNaN(delay) ? wanted : Math.max(delay - most, Math.min(delay + most, wanted));
        return delay;
    }
}

package dev.lagbench.netcode.peer;

/**
 * How far this peer runs ahead of one other. Each sees the other's frame a trip late, so each seems ahead; half the gap
 * between the two views is the true lead.
 */
final class Advantage {
    private static final int WINDOW_FRAMES = 30;

    private final long[] samples = new long[WINDOW_FRAMES];
    private long sum;
    private int next;
    private double theirs;

    void sample(long framesAhead) {
        sum += framesAhead - samples[next];
        samples[next] = framesAhead;
        next = (next + 1) % WINDOW_FRAMES;
    }

    double mine() {
        return (double) sum / WINDOW_FRAMES;
    }

    void heard(double theirView) {
        theirs = theirView;
    }

    double lead() {
        return (mine() - theirs) / 2;
    }
}

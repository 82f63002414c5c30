package dev.lagbench.netcode.peer;

import dev.lagbench.game.Authority;
import dev.lagbench.game.Change;
import dev.lagbench.game.Field;
import dev.lagbench.game.Simulation;
import dev.lagbench.game.State;
import dev.lagbench.game.Verdict;
import dev.lagbench.measure.Cause;
import dev.lagbench.node.PeerNode;
import dev.lagbench.node.PeerReport;
import dev.lagbench.node.Press;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A peer's world, and what it was after each recent frame, so that frames can be run again. */
final class Frames {
    /** One frame as it was last run. */
    private static final class Frame {
        final FrameInput[] inputs;
        final State[] after;
        final List<Verdict> ownVerdicts = new ArrayList<>();
        long checksum;

        Frame(InputHistory[] lanes, Authority world) {
            inputs = Arrays.stream(lanes).map(history -> history.at(0)).toArray(FrameInput[]::new);
            after = IntStream.range(0, world.size())
                    .mapToObj(player -> world.state(player).copy())
                    .toArray(State[]::new);
        }
    }

    private final Authority world;
    private final PeerReport report;
    private final InputHistory[] lanes;
    private final int me;
    private final Frame[] ring;
    private long next;
    private long confirmed = -1;

    Frames(PeerNode node, InputHistory[] lanes, int ringLength) {
        this.world = node.world();
        this.report = node.report();
        this.lanes = lanes;
        this.me = node.player();
        this.ring = new Frame[ringLength];
        Arrays.setAll(ring, i -> new Frame(lanes, world));
    }

    /** The frame that runs next. */
    long next() {
        return next;
    }

    long confirmed() {
        return confirmed;
    }

    FrameInput used(long frame, int player) {
        return frame(frame).inputs[player];
    }

    /** Whether this frame is confirmed, and recent enough for its checksum to be known. */
    boolean remembers(long frame) {
        return frame >= 0 && frame <= confirmed && next - frame < ring.length;
    }

    long checksum(long frame) {
        return frame(frame).checksum;
    }

    void advance() {
        run(next);
        report.ranFrame(next++);
    }

    private void run(long number) {
        Frame frame = frame(number);
        frame.ownVerdicts.clear();
        world.beginTick();
        boolean playing = false;
        for (int player = 0; player < lanes.length; player++) {
            frame.inputs[player] = lanes[player].at(number);
            step(player, frame, number);
            playing |= frame.inputs[player].controls().playing();
        }
        world.step(number, playing);
        for (int player = 0; player < world.size(); player++) {
            frame.after[player].copyFrom(world.state(player));
        }
    }

    private void step(int player, Frame frame, long number) {
        FrameInput input = frame.inputs[player];
        Simulation simulation = world.simulation(player);
        for (Press press : input.presses()) {
            Verdict verdict = simulation.run(press.command(), press.target(), world.state(player), number);
            if (player == me) {
                frame.ownVerdicts.add(verdict);
                // What a player sees taken back is counted as a rewind, so no single command counts as shown.
                report.predicted(press, number, verdict.accepted(), false);
            }
        }
        simulation.step(world.state(player), input.controls(), number);
        for (Change event : input.events()) {
            world.queue(player, event, Cause.SERVER_EVENT);
        }
    }

    /** Runs everything again from a frame on, and reports it if a player could have noticed. */
    void rewind(long from, boolean noticed) {
        State[] shown = new State[world.size()];
        for (int player = 0; player < shown.length; player++) {
            shown[player] = world.state(player).copy();
        }
        world.restore(frame(from - 1).after);
        for (long again = from; again < next; again++) {
            run(again);
        }
        if (noticed) {
            int most = movedMost(shown);
            report.rewound((int) (next - from), shown[most], world.state(most));
        }
    }

    private int movedMost(State[] shown) {
        int most = me;
        double furthest = -1;
        for (int player = 0; player < shown.length; player++) {
            double moved = Field.POSITION.distance(shown[player], world.state(player));
            if (moved > furthest && !shown[player].sameAs(world.state(player))) {
                furthest = moved;
                most = player;
            }
        }
        return most;
    }

    /** Makes final the frames that have been run on every player's real input. */
    void confirmUpTo(long limit) {
        while (confirmed < Math.min(limit, next - 1)) {
            Frame frame = frame(++confirmed);
            frame.checksum = 0;
            for (State state : frame.after) {
                frame.checksum = 31 * frame.checksum + state.checksum();
            }
            report.confirmedFrame(confirmed, frame.checksum);
            for (int i = 0; i < frame.ownVerdicts.size(); i++) {
                report.resolved(frame.inputs[me].presses().get(i), frame.ownVerdicts.get(i));
            }
        }
    }

    private Frame frame(long number) {
        return ring[(int) number & (ring.length - 1)];
    }
}

package dev.lagbench.netcode.intent;

import dev.lagbench.game.Change;
import dev.lagbench.game.Controls;
import dev.lagbench.game.Crowd;
import dev.lagbench.game.State;
import dev.lagbench.game.Step;
import dev.lagbench.game.Verdict;
import dev.lagbench.measure.Cause;
import dev.lagbench.node.Message;
import dev.lagbench.node.Press;
import java.util.List;

/** The messages of {@code intent}. Each is a packet of its own. */
interface Messages {
    /** A command, with a channel id, a length and a 16-bit sequence number. */
    record Request(int sequence, Press press) implements Message {
        @Override
        public int bytes() {
            return press.target() == Step.NOBODY ? 4 : 6;
        }

        @Override
        public List<Press> requests() {
            return List.of(press);
        }
    }

    /** A verdict, under its request's sequence number. */
    record Ack(int sequence, Press press, Verdict verdict) implements Message {
        @Override
        public int bytes() {
            return 5;
        }

        @Override
        public List<Press> verdicts() {
            return List.of(press);
        }
    }

    /** The client's clock, which the server sends straight back. */
    record Ping(long stamp) implements Message {
        @Override
        public int bytes() {
            return 4;
        }
    }

    /** The client's motion and controls, and the last server event that it has applied. */
    record Pose(long tick, State state, Controls controls, long lastEvent, int bytes) implements Message {}

    /** Something that the server did to the player. Ids rise from 1. */
    record Notice(long id, Change change, Cause cause) {}

    /** The other players, and the server events that the client has yet to acknowledge. */
    record Update(long tick, Crowd players, List<Notice> notices, int bytes) implements Message {}
}

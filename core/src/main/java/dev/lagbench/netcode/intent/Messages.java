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

/** The messages of {@code intent}. All that one end has to say on a heartbeat is one packet. */
interface Messages {
    /** The messages of one heartbeat, which share a packet's header and its fate. */
    record Batch(List<Message> messages) implements Message {
        /** Empties an outbox that is not empty. */
        static Message of(List<Message> outbox) {
            Message all = outbox.size() == 1 ? outbox.get(0) : new Batch(List.copyOf(outbox));
            outbox.clear();
            return all;
        }

        @Override
        public int bytes() {
            return messages.stream().mapToInt(Message::bytes).sum();
        }

        @Override
        public boolean carriesPlayers() {
            return messages.stream().anyMatch(Message::carriesPlayers);
        }

        @Override
        public List<Press> requests() {
            return messages.stream().flatMap(each -> each.requests().stream()).toList();
        }

        @Override
        public List<Press> verdicts() {
            return messages.stream().flatMap(each -> each.verdicts().stream()).toList();
        }
    }

    /** A command, with a channel id, a length and a 16-bit sequence number. {@code tick} is the client's at the press. */
    record Request(int sequence, Press press, long tick) implements Message {
        @Override
        public int bytes() {
            return (press.target() == Step.NOBODY ? 4 : 6) + press.command().bytes();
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
        public boolean carriesPlayers() {
            return false;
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

        @Override
        public boolean carriesPlayers() {
            return false;
        }
    }

    /**
     * The client's motion and controls, and the last server event that it has applied.
     *
     * @param ticks the controls of each tick since the last pose, where a button changed among them
     */
    record Pose(long tick, State state, Controls controls, List<Controls> ticks, long lastEvent, int bytes)
            implements Message {}

    /** Something that the server did to the player. Ids rise from 1. */
    record Notice(long id, Change change, Cause cause) {}

    /** The other players, and the server events that the client has yet to acknowledge. */
    record Update(long tick, Crowd players, List<Notice> notices, int bytes) implements Message {}
}

package dev.lagbench.observe;

import dev.lagbench.game.Controls;
import dev.lagbench.link.Pipe;
import dev.lagbench.measure.Count;
import dev.lagbench.measure.Metrics;
import dev.lagbench.measure.Samples;
import dev.lagbench.node.Message;
import java.util.Arrays;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Follows one player's inputs to the server. One that is applied costs a slot in a ring; only those that miss their
 * turn are followed further, until it is known whether they were late or lost.
 */
final class InputTrace {
    private static final int MISSED_KEPT = 256;
    private static final int LARGEST_RING = 1 << 20;

    /** An input that the client has made. */
    private static final class Made {
        long number = Long.MIN_VALUE;
        long at;

        @Nullable
        Controls controls;
    }

    private final Session session;
    private final Ledger ledger;
    private final Pipe up;
    private final Count count;
    private final Samples delay;
    private final TreeMap<Long, MissedInput> missed = new TreeMap<>();
    private Made[] ring = ring(8);
    private long newestMissed = Long.MIN_VALUE;
    private long passed;
    private long lastInPlay;
    private long newestMade;

    InputTrace(Session session, Ledger ledger, Pipe up) {
        this.session = session;
        this.ledger = ledger;
        this.up = up;
        this.count = ledger.of(Metrics.INPUTS);
        this.delay = ledger.of(Metrics.INPUT_DELAY);
    }

    private static Made[] ring(int length) {
        Made[] ring = new Made[length];
        Arrays.setAll(ring, i -> new Made());
        return ring;
    }

    /** The number of the newest input whose turn has come on the server. */
    long passed() {
        return passed;
    }

    /** The number of the last input that was made during play. */
    long lastInPlay() {
        return lastInPlay;
    }

    long newestMade() {
        return newestMade;
    }

    void made(long number, Controls controls, long time) {
        newestMade = number;
        boolean counted = session.playing(time);
        if (counted) {
            count.increment();
            lastInPlay = number;
        }
        if (number <= passed) {
            MissedInput input = missed.computeIfAbsent(number, n -> new MissedInput(n, null));
            input.made = controls;
            input.counted = counted;
            return;
        }
        Made slot = slot(number);
        if (slot.number > passed) {
            slot = roomFor(number);
        }
        slot.number = number;
        slot.at = time;
        slot.controls = controls;
    }

    private Made roomFor(long number) {
        while (slot(number).number > passed && slot(number).number != number && ring.length < LARGEST_RING) {
            grow();
        }
        return slot(number);
    }

    private Made slot(long number) {
        return ring[(int) number & (ring.length - 1)];
    }

    private void grow() {
        Made[] old = ring;
        ring = ring(old.length * 2);
        for (Made made : old) {
            if (made.number > passed) {
                ring[(int) made.number & (ring.length - 1)] = made;
            }
        }
    }

    void applied(long number, long time) {
        pass(number);
        Made made = slot(number);
        if (made.number == number && session.playing(made.at)) {
            delay.addNanos(time - made.at);
        }
    }

    MissedInput missed(long number, @Nullable Controls used) {
        pass(number);
        MissedInput input = new MissedInput(number, used);
        Made made = slot(number);
        if (made.number == number) {
            input.made = made.controls;
            input.counted = session.playing(made.at);
        }
        missed.put(number, input);
        newestMissed = number;
        while (missed.size() > MISSED_KEPT && !onItsWay(missed.firstEntry().getValue())) {
            close(missed.pollFirstEntry().getValue());
        }
        return input;
    }

    private void pass(long number) {
        if (number <= passed) {
            ledger.violation("applied_once", "the server stepped input " + number + " after input " + passed);
        }
        passed = number;
    }

    void arrived(Message message) {
        if (message.firstInput() <= newestMissed) {
            arrivedLate(message.firstInput(), message.inputCount());
        }
    }

    private void arrivedLate(long first, int inputs) {
        missed.subMap(first, first + inputs).values().forEach(input -> input.arrived = true);
    }

    /** Whether the input has reached the server, or will. */
    boolean late(MissedInput input) {
        return input.arrived || onItsWay(input);
    }

    private boolean onItsWay(MissedInput input) {
        return !input.arrived
                && input.made != null
                && up.holds(packet -> {
                    Message message = ((Parcel) packet).message();
                    return input.number >= message.firstInput()
                            && input.number < message.firstInput() + message.inputCount();
                });
    }

    private void close(MissedInput input) {
        if (input.counted) {
            ledger.count(late(input) ? Metrics.INPUTS_LATE : Metrics.INPUTS_LOST);
        }
    }

    void finish() {
        missed.values().forEach(this::close);
    }
}

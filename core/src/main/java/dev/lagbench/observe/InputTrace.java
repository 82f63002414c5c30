package dev.lagbench.observe;

import dev.lagbench.game.Controls;
import dev.lagbench.link.pipe.Pipe;
import dev.lagbench.measure.Metrics;
import dev.lagbench.node.Message;
import dev.lagbench.results.Samples;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Follows one player's inputs to the server. One that is applied costs a slot in a ring; only those that miss their
 * turn are followed further, until it is known whether they were late or lost.
 */
final class InputTrace {
    private static final int MISSED_KEPT = 256;

    private final RunContext context;
    private final PlayerCounters counters;
    private final Pipe up;
    private long count;
    private final Samples delay;
    private final TreeMap<Long, MissedInput> missed = new TreeMap<>();
    private final MadeInputs made = new MadeInputs();
    private long newestMissed = Long.MIN_VALUE;
    private long passed;
    private long lastInPlay;
    private long newestMade;

    /** When the latest packet came that left only after the link was cleared of faults. */
    private long rescuedAt = Long.MIN_VALUE;

    InputTrace(RunContext context, PlayerCounters counters, Pipe up) {
        this.context = context;
        this.counters = counters;
        this.up = up;

        this.delay = counters.of(Metrics.INPUT_DELAY);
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
        boolean counted = context.playing(time);
        if (counted) {
            count++;
            lastInPlay = number;
        }
        if (number <= passed) {
            MissedInput input = missed.computeIfAbsent(number, n -> new MissedInput(n, null));
            input.made = controls;
            input.counted = counted;
            return;
        }
        made.put(number, time, controls, passed);
    }

    void applied(long number, long time) {
        pass(number);
        long madeAt = made.timeOf(number);
        if (!context.playing(madeAt)) {
            return;
        }
        if (time == rescuedAt && context.catalog().has(Metrics.INPUTS_LOST)) {
            counters.count(Metrics.INPUTS_LOST);
        } else {
            delay.addNanos(time - madeAt);
        }
    }

    MissedInput missed(long number, @Nullable Controls used) {
        pass(number);
        MissedInput input = new MissedInput(number, used);
        input.made = made.controlsOf(number);
        input.counted = context.playing(made.timeOf(number));
        missed.put(number, input);
        newestMissed = number;
        while (missed.size() > MISSED_KEPT && !onItsWay(missed.firstEntry().getValue())) {
            close(missed.pollFirstEntry().getValue());
        }
        return input;
    }

    private void pass(long number) {
        if (number <= passed) {
            counters.violation("applied_once", "the server stepped input " + number + " after input " + passed);
        }
        passed = number;
    }

    void arrived(Message message, HostTime server) {
        if (server.sentAt() >= context.clearAt()) {
            rescuedAt = server.time();
        }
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
                    Message message = ((MessagePacket) packet).message();
                    return input.number >= message.firstInput()
                            && input.number < message.firstInput() + message.inputCount();
                });
    }

    private void close(MissedInput input) {
        if (input.counted) {
            counters.count(late(input) ? Metrics.INPUTS_LATE : Metrics.INPUTS_LOST);
        }
    }

    void finish() {
        counters.of(Metrics.INPUTS).add(count);
        counters.of(Metrics.INPUTS_MADE).add(count);
        missed.values().forEach(this::close);
    }
}

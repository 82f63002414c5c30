package dev.lagbench.bridge.netcode;

import dev.lagbench.node.Message;
import dev.lagbench.node.Press;
import java.util.List;
import java.util.function.Function;

/**
 * A message that the bench carries and never reads. {@code encoding} is the field that it travels in, and
 * {@code sentIn} the number of the event that it answered.
 */
record Payload(
        String encoding,
        String data,
        int bytes,
        long firstInput,
        int inputCount,
        List<Press> requests,
        List<Press> verdicts,
        long sentIn)
        implements Message {
    private static final int MOST_BYTES = 1 << 20;

    static Payload of(ChildAction act, long sentIn, Function<String, List<Press>> presses) {
        String encoding = act.has("base64") ? "base64" : "text";
        boolean inputs = act.has("first_input") || act.has("input_count");
        return new Payload(
                encoding,
                act.text(encoding),
                (int) act.whole("bytes", 0, MOST_BYTES),
                inputs ? act.whole("first_input") : 0,
                inputs ? act.count("input_count") : 0,
                presses.apply("requests"),
                presses.apply("verdicts"),
                sentIn);
    }
}

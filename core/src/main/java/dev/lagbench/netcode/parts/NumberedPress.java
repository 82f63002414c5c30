package dev.lagbench.netcode.parts;

import dev.lagbench.node.Press;
import java.util.ArrayList;
import java.util.List;

/**
 * A command on its way to the server.
 *
 * @param id rises by one with each of a client's commands
 * @param number the input or tick that the client ran it with
 */
public record NumberedPress(long id, long number, Press press) {
    /** An id, a number with its fraction, the command and its target. */
    public static final int BYTES = 9;

    public static int bytes(List<NumberedPress> orders) {
        int bytes = 0;
        for (int i = 0; i < orders.size(); i++) {
            bytes += BYTES + orders.get(i).press.command().bytes();
        }
        return bytes;
    }

    public static List<Press> presses(List<NumberedPress> orders) {
        if (orders.isEmpty()) {
            return List.of();
        }
        List<Press> presses = new ArrayList<>(orders.size());
        for (NumberedPress order : orders) {
            presses.add(order.press());
        }
        return presses;
    }
}

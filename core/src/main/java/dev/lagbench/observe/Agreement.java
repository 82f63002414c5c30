package dev.lagbench.observe;

import dev.lagbench.game.Field;
import dev.lagbench.game.State;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Checks that the two ends come to agree after play, from their states themselves and not from what the client
 * concludes: the client's prediction of some input after the last one played has to match the server's result.
 */
final class Agreement {
    private static final int MOST_WAITING = 1 << 17;

    private final RunContext context;
    private final NavigableMap<Long, State> predicted = new TreeMap<>();
    private final NavigableMap<Long, State> actual = new TreeMap<>();
    private List<Field> differing = List.of();
    private boolean reached;

    Agreement(RunContext context) {
        this.context = context;
        this.reached = context.agreement() == null;
    }

    boolean reached() {
        return reached;
    }

    void predicted(long number, State state) {
        offer(predicted, number, state);
    }

    void actual(long number, State state) {
        offer(actual, number, state);
    }

    /** The server changed the player, so what it had before says nothing of what the client knows. */
    void unsettle() {
        actual.clear();
        reached = context.agreement() == null;
    }

    private void offer(NavigableMap<Long, State> side, long number, State state) {
        if (reached) {
            return;
        }
        side.put(number, state.copy());
        State client = predicted.get(number);
        State server = actual.get(number);
        if (client != null && server != null) {
            compare(client, server);
            predicted.headMap(number, true).clear();
            actual.headMap(number, true).clear();
        } else if (side.size() > MOST_WAITING) {
            side.pollFirstEntry();
        }
    }

    private void compare(State client, State server) {
        differing = context.tolerance().differing(client, server);
        if (!differing.isEmpty() && context.rules().roundsOnClient()) {
            // A client of lower precision can come no closer than this, whatever the tolerance.
            server.roundToFloats();
            differing = context.tolerance().differing(client, server);
        }
        reached = differing.isEmpty();
    }

    String describe() {
        return differing.isEmpty()
                ? "the two ends never stepped the same input again after play"
                : "the two ends still differ in "
                        + differing.stream().map(Field::name).collect(Collectors.joining(", "));
    }
}

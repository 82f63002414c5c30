package dev.lagbench.settings;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One pass over some settings. It gathers problems, so that the user hears of them all at once. */
public final class Reading {
    private static final int MOST_PROBLEMS = 1000;

    private final List<Problem> problems = new ArrayList<>();
    private final double tickRate;
    private final List<Object> services;

    /** The tick rate, in Hz, gives {@code 17 ticks} its length. Services are for types that need the outside world. */
    public Reading(double tickRate, Object... services) {
        this.services = List.of(services);
        this.tickRate = tickRate;
    }

    /** Another pass in the same surroundings, whose problems stay apart. */
    public Reading afresh() {
        return new Reading(tickRate, services.toArray());
    }

    public <S> Optional<S> service(Class<S> kind) {
        return services.stream().filter(kind::isInstance).map(kind::cast).findFirst();
    }

    public double tickRate() {
        return tickRate;
    }

    /** Reads the value of a key, or notes what is wrong with it. */
    public <T> Optional<T> read(String key, Type<T> type, Tree tree) {
        if (isFull()) {
            return Optional.empty();
        }
        try {
            return Optional.of(type.read(tree, this));
        } catch (BadValue bad) {
            problem(tree.origin(), key + ": " + bad.getMessage());
            return Optional.empty();
        }
    }

    /** Whether to stop looking: suggestions are costly, and nobody reads this many. */
    public boolean isFull() {
        return problems.size() >= MOST_PROBLEMS;
    }

    public void problem(Origin origin, String message) {
        problems.add(new Problem(origin, message));
    }

    public List<Problem> problems() {
        return List.copyOf(problems);
    }
}

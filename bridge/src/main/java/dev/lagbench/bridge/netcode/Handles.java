package dev.lagbench.bridge.netcode;

import dev.lagbench.bridge.Json;
import java.util.HashMap;
import java.util.Map;

/** Numbers the things that the child has to name but cannot hold. Only the newest are kept, to bound memory. */
final class Handles<T> {
    private static final int KEPT = 1 << 16;

    private final String what;
    private final Map<Long, T> things = new HashMap<>();
    private long next = 1;

    Handles(String what) {
        this.what = what;
    }

    long add(T thing) {
        things.remove(next - KEPT);
        things.put(next, thing);
        return next++;
    }

    T get(Json id) {
        T thing = things.get(id.whole());
        if (thing == null) {
            throw id.expected("the id of one of this run's last " + KEPT + " " + what);
        }
        return thing;
    }
}

package dev.lagbench.bridge.netcode;

import dev.lagbench.bridge.BadReply;
import dev.lagbench.bridge.Json;
import dev.lagbench.settings.Amount;
import dev.lagbench.settings.Names;
import java.util.List;
import java.util.Map;

/** One thing that the child does or asks, read strictly. A key that is wrong throws {@link BadReply}. */
record ChildAction(Json json) {
    String name() {
        return text("do");
    }

    boolean has(String key) {
        return json.get(key).present();
    }

    String text(String key) {
        return json.get(key).text();
    }

    boolean flag(String key) {
        if (!has(key)) {
            throw json.get(key).expected("true or false");
        }
        return json.get(key).flag();
    }

    boolean flag(String key, boolean fallback) {
        return has(key) ? flag(key) : fallback;
    }

    double number(String key, double least, double most) {
        double number = json.get(key).number();
        if (number < least || number > most) {
            throw json.get(key).expected(Amount.number(least, most).describe());
        }
        return number;
    }

    long signed(String key) {
        return json.get(key).whole();
    }

    long whole(String key) {
        return whole(key, 0, Long.MAX_VALUE);
    }

    long whole(String key, long least, long most) {
        long whole = signed(key);
        if (whole < least || whole > most) {
            throw json.get(key)
                    .expected("a whole number from " + least + (most == Long.MAX_VALUE ? "" : " to " + most));
        }
        return whole;
    }

    int count(String key) {
        return json.get(key).whole(0, Integer.MAX_VALUE);
    }

    List<Json> list(String key) {
        return json.get(key).items();
    }

    <E extends Enum<E>> E choice(String key, E[] constants) {
        return json.get(key).oneOf(constants);
    }

    static <T> T named(String what, String name, Map<String, T> options) {
        T chosen = options.get(name);
        if (chosen == null) {
            throw new BadReply(Names.unknown(what, name, options.keySet()));
        }
        return chosen;
    }
}

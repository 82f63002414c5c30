package dev.lagbench.scenarios;

import dev.lagbench.settings.Names;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The scenarios that ship with the bench. */
public final class Library {
    /** In the order to read them. A jar's folders cannot be listed, so a test holds this to the files. */
    public static final List<String> NAMES = List.of(
            "dash-on-4g",
            "timeout-flat",
            "timeout-adaptive",
            "retry-storm",
            "cooldown-under-jitter",
            "cooldown-with-grace",
            "over-datagrams",
            "over-websocket",
            "input-redundancy",
            "short-history",
            "dash-open-ground",
            "kart-alone",
            "kart-bump",
            "kart-scrape",
            "kart-strikes-walker",
            "kart-launch",
            "refill",
            "tap-in-stall",
            "kart-handover",
            "parry-timing",
            "movement-monitor",
            "denied-shot",
            "behind-cover",
            "starved-buffer",
            "input-delay");

    private Library() {}

    public static Optional<Source> find(String name) {
        return Names.find(name, NAMES).map(Source.Bundled::new);
    }

    public static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(Library.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}

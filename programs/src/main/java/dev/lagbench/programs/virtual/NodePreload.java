package dev.lagbench.programs.virtual;

import dev.lagbench.bridge.Clients;
import java.io.IOException;
import java.util.Map;

/** Puts a Node program on the virtual clock. */
public final class NodePreload implements Preload {
    private final boolean unixSockets;

    public NodePreload() {
        this(!System.getProperty("os.name").startsWith("Windows"));
    }

    /** Node has none on Windows. Doing without them is slower, and changes no result. */
    public NodePreload(boolean unixSockets) {
        this.unixSockets = unixSockets;
    }

    @Override
    public boolean hasUnixSockets() {
        return unixSockets;
    }

    @Override
    public void prepare(ProcessBuilder builder) throws IOException {
        Map<String, String> environment = builder.environment();
        String preload =
                "--import=" + Clients.folder().resolve("js/preload/main.mjs").toUri();
        // It goes first, so that the program's own imports find the clocks replaced.
        environment.merge("NODE_OPTIONS", preload, (own, ours) -> ours + " " + own);
        // With more threads, work on files and compression would finish in any order.
        environment.put("UV_THREADPOOL_SIZE", "1");
    }
}

package dev.lagbench.link.config;

import dev.lagbench.settings.Block;
import dev.lagbench.settings.Choice;
import dev.lagbench.settings.Flag;
import dev.lagbench.settings.Setting;

/** How messages cross a link. Its keys last as long as the connection, and only Nagle can differ by direction. */
public enum Transport {
    UDP(28),
    TCP(52);

    static final Setting<Transport> KEY = Setting.of(
            "transport",
            Choice.of("transport", values()),
            UDP,
            "Under udp, messages meet the link as it is. Under tcp, a loss is sent again and holds up all behind it.");
    public static final Setting<Boolean> NAGLE = Setting.of(
            "nagle", Flag.TYPE, false, "Under tcp, whether a small segment waits until the last one is acknowledged.");
    static final Block BLOCK = Block.of(KEY, NAGLE);

    /** IPv4's 20 and the transport's own. TCP's has the 12 bytes of timestamps that Linux sends by default. */
    public final int headerBytes;

    Transport(int headerBytes) {
        this.headerBytes = headerBytes;
    }
}

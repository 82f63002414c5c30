package dev.lagbench.programs.proxy;

import dev.lagbench.settings.Nanos;

/**
 * What bounds a proxy's sockets and memory.
 *
 * @param flows how many UDP sources one port may have, and as many TCP connections
 * @param heldBytes how much of UDP the whole proxy may hold, and as much of TCP
 * @param streamBytes how much one direction of a connection may hold. It is below what the TCP model would refuse.
 */
record Limits(int flows, long heldBytes, long streamBytes) {
    static final Limits USUAL = new Limits(1024, 32 << 20, 2 << 20);

    /** The least that RFC 4787 lets a NAT keep a silent UDP flow. */
    static final long UDP_IDLE_NANOS = 2 * Nanos.MINUTE;

    /** The least that RFC 5382 lets a NAT keep a silent TCP connection. */
    static final long TCP_IDLE_NANOS = 124 * Nanos.MINUTE;

    /** How often one socket is read before the others have their turn. */
    static final int READS_PER_TURN = 64;
}

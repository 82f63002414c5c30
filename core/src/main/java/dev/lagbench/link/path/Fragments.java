package dev.lagbench.link.path;

/** How IPv4 splits a datagram that is larger than the MTU (RFC 791). */
final class Fragments {
    private static final int HEADER_BYTES = 20;

    /** A fragment's offset is counted in these. */
    private static final int UNIT_BYTES = 8;

    private Fragments() {}

    /** The size includes one header. */
    static int count(int bytes, int mtu) {
        if (bytes <= mtu) {
            return 1;
        }
        int each = (mtu - HEADER_BYTES) / UNIT_BYTES * UNIT_BYTES;
        // The last one need not end on a unit.
        return 1 + (bytes - mtu + each - 1) / each;
    }

    static int bytesOf(int bytes, int fragments) {
        return bytes + (fragments - 1) * HEADER_BYTES;
    }

    /** The chance that a fault which strikes packets one by one strikes any of these. */
    static double any(double share, int fragments) {
        return fragments == 1 || share == 0 ? share : 1 - StrictMath.pow(1 - share, fragments);
    }

    static double all(double share, int fragments) {
        return fragments == 1 || share == 0 ? share : StrictMath.pow(share, fragments);
    }
}

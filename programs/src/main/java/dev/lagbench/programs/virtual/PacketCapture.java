package dev.lagbench.programs.virtual;

import dev.lagbench.link.config.Direction;
import dev.lagbench.settings.Nanos;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;

/**
 * Writes what crossed the links as a pcap file of raw IPv4, dated by arrival. A stream appears as its reader got it, so
 * retransmissions do not. The server is 10.0.0.1, player N is 10.0.1.N, and play begins at midnight, UTC.
 */
final class PacketCapture implements VirtualNetwork.Wiretap {
    private static final int NANOSECOND_MAGIC = 0xa1b23c4d;
    private static final int LINKTYPE_RAW = 101;
    private static final int LONGEST_PACKET = 65_535;
    private static final int LONGEST_SEGMENT = 65_000;
    private static final int IP_HEADER = 20;
    private static final int SERVER_ADDRESS = 0x0a000001;
    private static final int PLAYER_ZERO_ADDRESS = 0x0a000100;
    private static final int TCP = 6;
    private static final int UDP = 17;
    private static final int FIN = 1;
    private static final int SYN = 2;
    private static final int RST = 4;
    private static final int ACK = 16;

    /** The second of January 1970, since a time before play must not be negative. */
    private static final long MIDNIGHT = Nanos.DAY;

    /** Frames are heard ahead of their time, and out of order by less than this. */
    private static final long DISORDER = 10 * Nanos.SECOND;

    private record Heard(long order, Flow flow, Direction direction, Frame frame) {}

    private final OutputStream out;
    private final PriorityQueue<Heard> waiting = new PriorityQueue<>(
            Comparator.comparingLong((Heard each) -> each.frame.time()).thenComparingLong(Heard::order));

    /** The next sequence number of each direction. */
    private final Map<Flow, int[]> sequences = new HashMap<>();

    private long heard;
    private long zero = Nanos.NEVER;

    PacketCapture(OutputStream out) {
        this.out = out;
        write(ByteBuffer.allocate(24)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(NANOSECOND_MAGIC)
                .putShort((short) 2)
                .putShort((short) 4)
                .putLong(0)
                .putInt(LONGEST_PACKET)
                .putInt(LINKTYPE_RAW));
    }

    @Override
    public void began(long playBegins) {
        zero = playBegins;
    }

    @Override
    public void delivering(Flow flow, Direction direction, Frame frame) {
        waiting.add(new Heard(heard++, flow, direction, frame));
        writeUntil(frame.time() - DISORDER);
    }

    void finish() {
        writeUntil(Nanos.NEVER);
    }

    private void writeUntil(long time) {
        while (zero != Nanos.NEVER
                && !waiting.isEmpty()
                && waiting.element().frame.time() < time) {
            Heard next = waiting.remove();
            byte[] data = next.frame.payload();
            switch (next.frame.kind()) {
                case DATAGRAM ->
                    datagram(next, ByteBuffer.wrap(data, Frame.ADDRESS_BYTES, data.length - Frame.ADDRESS_BYTES));
                case CONNECTED -> {
                    segment(new Heard(0, next.flow, Direction.UP, next.frame), SYN, ByteBuffer.allocate(0));
                    segment(next, SYN | ACK, ByteBuffer.allocate(0));
                }
                case SHUTDOWN -> segment(next, FIN | ACK, ByteBuffer.allocate(0));
                case RESET -> segment(next, RST | ACK, ByteBuffer.allocate(0));
                default -> {
                    for (int from = 0; from == 0 || from < data.length; from += LONGEST_SEGMENT) {
                        segment(next, ACK, ByteBuffer.wrap(data, from, Math.min(LONGEST_SEGMENT, data.length - from)));
                    }
                }
            }
        }
    }

    private void datagram(Heard packet, ByteBuffer data) {
        int length = 8 + data.remaining();
        // A checksum of zero means that there is none.
        record(
                packet,
                UDP,
                ports(packet, length)
                        .putShort((short) length)
                        .putShort((short) 0)
                        .put(data));
    }

    private void segment(Heard packet, int flags, ByteBuffer data) {
        int[] next = sequences.computeIfAbsent(packet.flow, flow -> new int[2]);
        int way = packet.direction == Direction.UP ? 0 : 1;
        ByteBuffer tcp =
                ports(packet, 20 + data.remaining()).putInt(next[way]).putInt(flags == SYN ? 0 : next[1 - way]);
        next[way] += data.remaining() + ((flags & (SYN | FIN)) == 0 ? 0 : 1);
        // Five words of header, the widest window, room for the checksum, and no urgent data.
        record(
                packet,
                TCP,
                tcp.put((byte) 0x50)
                        .put((byte) flags)
                        .putShort((short) -1)
                        .putInt(0)
                        .put(data));
    }

    private static ByteBuffer ports(Heard packet, int length) {
        boolean up = packet.direction == Direction.UP;
        Flow flow = packet.flow;
        return ByteBuffer.allocate(length)
                .putShort((short) (up ? flow.source : flow.serverPort))
                .putShort((short) (up ? flow.serverPort : flow.source));
    }

    private void record(Heard packet, int protocol, ByteBuffer body) {
        int length = IP_HEADER + body.capacity();
        long time = MIDNIGHT + packet.frame.time() - zero;
        write(ByteBuffer.allocate(16)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt((int) (time / Nanos.SECOND))
                .putInt((int) (time % Nanos.SECOND))
                .putInt(length)
                .putInt(length));
        boolean up = packet.direction == Direction.UP;
        int player = PLAYER_ZERO_ADDRESS + packet.flow.player + 1;
        ByteBuffer ip = ByteBuffer.allocate(IP_HEADER)
                .putShort((short) 0x4500)
                .putShort((short) length)
                .putInt(0)
                .put((byte) 64)
                .put((byte) protocol)
                .putShort((short) 0)
                .putInt(up ? player : SERVER_ADDRESS)
                .putInt(up ? SERVER_ADDRESS : player);
        if (protocol == TCP) {
            // RFC 9293 has it cover the two addresses, the protocol and the length as well.
            body.putShort(16, checksum(body, 0, (char) ~checksum(ip, 12, TCP + body.capacity())));
        }
        write(ip.putShort(10, checksum(ip, 0, 0)));
        write(body);
    }

    /** RFC 1071's, of the bytes from a place on, and of a sum of other words. */
    private static short checksum(ByteBuffer bytes, int from, int others) {
        int sum = others;
        for (int i = from; i < bytes.capacity(); i++) {
            sum += Byte.toUnsignedInt(bytes.get(i)) << (i % 2 == 0 ? 8 : 0);
            sum = (sum & 0xffff) + (sum >>> 16);
        }
        return (short) ~sum;
    }

    private void write(ByteBuffer whole) {
        try {
            out.write(whole.array(), whole.arrayOffset(), whole.capacity());
        } catch (IOException failed) {
            throw new UncheckedIOException(failed);
        }
    }
}

package dev.lagbench.programs.proxy;

import dev.lagbench.link.config.Direction;
import dev.lagbench.link.config.Transport;
import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;
import java.util.Queue;

/** One of a TCP flow's two sockets, with the messages that are on their way to it. */
final class TcpEnd {
    /** One segment. A message arrives whole, so a longer read would make its first bytes wait for its last. */
    private static final int MOST_READ_BYTES = 1500 - Transport.TCP.headerBytes;

    private final ListeningPort port;
    private final ProxyContext context;
    private final TcpFlow flow;
    private final SocketChannel socket;
    private final SelectionKey key;

    /** The way that what is read here goes. */
    private final Direction outward;

    /** In the order of reading, which the change from a plain delay to a link could upset. */
    private final Queue<Message> incoming = new ArrayDeque<>();

    private long incomingBytes;
    private boolean reading;
    private boolean readAll;
    private boolean wroteAll;
    private boolean writeBlocked;
    private boolean writeFailed;

    TcpEnd(ListeningPort port, TcpFlow flow, SocketChannel socket, Direction outward) throws IOException {
        this.port = port;
        this.context = port.context;
        this.flow = flow;
        this.socket = socket;
        this.outward = outward;
        socket.setOption(StandardSocketOptions.TCP_NODELAY, true).configureBlocking(false);
        key = socket.register(context.selector, 0, (Runnable) this::ready);
    }

    private TcpEnd other() {
        return flow.receiver(outward);
    }

    boolean isClosed() {
        return !socket.isOpen();
    }

    void startReading() {
        reading = true;
        updateInterest();
    }

    private void ready() {
        context.scheduler.catchUp();
        if (socket.isConnectionPending()) {
            connect();
        } else {
            write();
            read();
        }
        updateInterest();
    }

    private void updateInterest() {
        if (!isClosed()) {
            key.interestOps((socket.isConnectionPending() ? SelectionKey.OP_CONNECT : 0)
                    | (mayRead() ? SelectionKey.OP_READ : 0)
                    | (writeBlocked ? SelectionKey.OP_WRITE : 0));
        }
    }

    private void connect() {
        try {
            if (socket.isConnectionPending() ? socket.finishConnect() : socket.connect(port.target)) {
                flow.send(outward, new Message(Message.Kind.SYN));
            }
        } catch (IOException refused) {
            passOnReset();
        }
    }

    private boolean mayRead() {
        return reading && !readAll && !isClosed() && other().hasRoom();
    }

    /** A stream that holds nothing always has room, so that stopped readers cannot starve the rest. */
    private boolean hasRoom() {
        boolean roomy =
                incomingBytes < context.limits.streamBytes() && context.heldTcpBytes < context.limits.heldBytes();
        return !isClosed() && !writeFailed && (incomingBytes == 0 || roomy);
    }

    private void read() {
        try {
            for (int i = 0; i < Limits.READS_PER_TURN && mayRead(); i++) {
                int count = socket.read(context.readBuffer.clear().limit(MOST_READ_BYTES));
                if (count == 0) {
                    return;
                }
                if (count < 0) {
                    endOfStream();
                } else {
                    flow.send(outward, context.takeRead());
                }
            }
            if (writeFailed && !isClosed() && !other().hasRoom()) {
                passOnReset();
            }
        } catch (IOException broken) {
            passOnReset();
        }
    }

    private void endOfStream() {
        readAll = true;
        if (writeFailed) {
            passOnReset();
        } else {
            flow.send(outward, new Message(Message.Kind.FIN));
            closeIfFinished();
        }
    }

    /** The message has been read from the other socket. Returns false if this one can no longer take it. */
    boolean expect(Message message) {
        if (isClosed() || writeFailed) {
            if (message.kind == Message.Kind.RESET) {
                reset();
            }
            return false;
        }
        incoming.add(message);
        hold(message.memoryBytes());
        return true;
    }

    private void hold(long bytes) {
        incomingBytes += bytes;
        context.heldTcpBytes += bytes;
    }

    void arrived(Message message) {
        write();
        // A reset does not wait for a reader that has stopped.
        if (message.kind == Message.Kind.RESET && writeBlocked) {
            reset();
        }
        updateInterest();
    }

    private void write() {
        writeBlocked = false;
        try {
            while (!writeBlocked && !incoming.isEmpty() && incoming.element().arrived) {
                Message first = incoming.element();
                writeBlocked = first.kind == Message.Kind.DATA && !writeData(first);
                if (!writeBlocked) {
                    hold(-incoming.remove().memoryBytes());
                    act(first.kind);
                }
            }
        } catch (IOException broken) {
            failWrites();
        }
        other().updateInterest();
    }

    private boolean writeData(Message message) throws IOException {
        socket.write(message.bytes);
        return !message.bytes.hasRemaining();
    }

    private void act(Message.Kind written) throws IOException {
        boolean atClient = outward == Direction.UP;
        if (written == Message.Kind.DATA && atClient) {
            port.noteAnswer();
        } else if (written == Message.Kind.SYN && atClient) {
            flow.established();
        } else if (written == Message.Kind.SYN) {
            connect();
        } else if (written == Message.Kind.FIN) {
            socket.shutdownOutput();
            wroteAll = true;
            closeIfFinished();
        } else if (written == Message.Kind.RESET) {
            reset();
        }
    }

    /** What the program sent before it went may still be unread, so the reset follows as much as there is room for. */
    private void failWrites() {
        writeFailed = true;
        boolean resetIsComing = incoming.stream().anyMatch(message -> message.kind == Message.Kind.RESET);
        discardIncoming();
        if (resetIsComing) {
            reset();
        } else if (readAll || !other().hasRoom()) {
            passOnReset();
        }
    }

    private void closeIfFinished() {
        if (readAll && wroteAll) {
            Sockets.close(socket);
            flow.endClosed();
        }
    }

    private void passOnReset() {
        reset();
        flow.send(outward, new Message(Message.Kind.RESET));
    }

    void reset() {
        Sockets.reset(socket);
        discardIncoming();
        flow.endClosed();
    }

    private void discardIncoming() {
        incoming.clear();
        hold(-incomingBytes);
        writeBlocked = false;
    }
}

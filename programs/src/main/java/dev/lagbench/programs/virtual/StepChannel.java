package dev.lagbench.programs.virtual;

import dev.lagbench.game.CodeFailure;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The socket over which one program takes its steps. A program that calls exec comes back on a new connection. */
final class StepChannel implements AutoCloseable {
    private static final int LONGEST_PAYLOAD = 1 << 20;
    private static final Frame.Kind[] KINDS = Frame.Kind.values();

    private final ServerSocketChannel acceptor;
    private final Selector selector = Selector.open();
    private @Nullable SocketChannel socket;
    private ByteBuffer in = buffer(1 << 16).flip();
    private ByteBuffer out = buffer(1 << 16);

    private StepChannel(ServerSocketChannel acceptor) throws IOException {
        this.acceptor = acceptor;
        acceptor.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
    }

    /** Listens on a Unix socket, and tells the program where. */
    static StepChannel at(Path path, Map<String, String> environment) throws IOException {
        environment.put("LAGBENCH_SOCKET", path.toString());
        return new StepChannel(
                ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of(path)));
    }

    /** Listens on a free port of loopback, and tells the program which. */
    static StepChannel onLoopback(Map<String, String> environment) throws IOException {
        ServerSocketChannel acceptor = ServerSocketChannel.open()
                .bind(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0));
        environment.put("LAGBENCH_PORT", Integer.toString(acceptor.socket().getLocalPort()));
        return new StepChannel(acceptor);
    }

    private static ByteBuffer buffer(int bytes) {
        return ByteBuffer.allocateDirect(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    boolean connected() {
        return socket != null;
    }

    /** It goes with the next {@link #flush}. */
    @SuppressWarnings("EnumOrdinal") // The kinds are declared in the order of their numbers.
    void put(Frame frame) {
        int needed = Frame.HEADER_BYTES + frame.payload().length;
        if (out.remaining() < needed) {
            out = buffer(2 * (out.position() + needed)).put(out.flip());
        }
        out.putInt(frame.kind().ordinal()).putInt(frame.a()).putInt(frame.b()).putInt(frame.payload().length);
        out.putLong(frame.time()).put(frame.payload());
    }

    /** Writes what the socket has room for, and says whether that was all. */
    boolean flush() throws IOException {
        SocketChannel open = socket;
        if (open != null && out.position() > 0) {
            try {
                open.write(out.flip());
                out.compact();
            } catch (IOException ended) {
                // Reading finds the end too, after whatever the program said last.
                out.clear();
            }
        }
        return out.position() == 0;
    }

    /** The next frame that has already been read, if there is a whole one. */
    @Nullable
    Frame next() {
        if (in.remaining() < Frame.HEADER_BYTES) {
            return null;
        }
        int kind = in.getInt(in.position());
        int length = in.getInt(in.position() + 3 * Integer.BYTES);
        if (kind < 0 || kind >= KINDS.length || length < 0 || length > LONGEST_PAYLOAD) {
            throw overwritten();
        }
        if (in.remaining() < Frame.HEADER_BYTES + length) {
            if (in.capacity() < Frame.HEADER_BYTES + length) {
                in = buffer(Frame.HEADER_BYTES + LONGEST_PAYLOAD).put(in).flip();
            }
            return null;
        }
        in.getInt();
        int a = in.getInt();
        int b = in.getInt();
        in.getInt();
        Frame frame = new Frame(KINDS[kind], a, b, in.getLong(), length == 0 ? Frame.EMPTY : new byte[length]);
        in.get(frame.payload());
        if (!frame.validFromProgram()) {
            throw overwritten();
        }
        return frame;
    }

    private static CodeFailure overwritten() {
        return new CodeFailure("a program wrote over the socket that the bench steps it with; use 'clock: real'");
    }

    /** Waits up to so long for the program, and says whether anything came. */
    boolean await(long millis) throws IOException {
        if (selector.select(key -> {}, flush() ? millis : 1) == 0) {
            return false;
        }
        SocketChannel open = socket;
        if (open == null) {
            return accept();
        }
        int read;
        try {
            read = open.read(in.compact());
        } catch (IOException reset) {
            read = -1;
        }
        in.flip();
        if (read < 0) {
            open.close();
            socket = null;
            in.clear().flip();
            out.clear();
            acceptor.keyFor(selector).interestOps(SelectionKey.OP_ACCEPT);
        }
        return read > 0;
    }

    private boolean accept() throws IOException {
        SocketChannel accepted = acceptor.accept();
        if (accepted != null) {
            acceptor.keyFor(selector).interestOps(0);
            if (accepted.supportedOptions().contains(StandardSocketOptions.TCP_NODELAY)) {
                accepted.setOption(StandardSocketOptions.TCP_NODELAY, true);
            }
            accepted.configureBlocking(false).register(selector, SelectionKey.OP_READ);
            socket = accepted;
        }
        return accepted != null;
    }

    @Override
    public void close() throws IOException {
        selector.close();
        acceptor.close();
        if (socket != null) {
            socket.close();
        }
    }
}

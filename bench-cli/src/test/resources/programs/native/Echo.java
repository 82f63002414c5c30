import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.security.SecureRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** The game of echo.c, on the JVM. */
public final class Echo {
    public static void main(String[] args) throws IOException {
        var address = new InetSocketAddress("localhost", Integer.parseInt(System.getenv("PORT")));
        switch (args[0] + " " + args[1]) {
            case "server udp" -> {
                DatagramChannel udp = DatagramChannel.open().bind(address);
                for (ByteBuffer stamp = ByteBuffer.allocate(8); ; stamp.clear()) {
                    var from = udp.receive(stamp);
                    udp.send(stamp.flip(), from);
                }
            }
            case "client udp" -> {
                DatagramChannel udp = DatagramChannel.open().connect(address);
                everyTick(() -> udp.write(now().flip()));
                for (ByteBuffer stamp = ByteBuffer.allocate(8); udp.read(stamp) > 0; stamp.clear()) {
                    pong(stamp.getLong(0));
                }
            }
            case "server tcp" -> {
                Socket stream = new ServerSocket(address.getPort(), 1, address.getAddress()).accept();
                stream.getInputStream().transferTo(stream.getOutputStream());
            }
            default -> {
                Socket stream = new Socket();
                stream.connect(address, 10_000);
                OutputStream out = stream.getOutputStream();
                everyTick(() -> {
                    out.write(now().array());
                    return 0;
                });
                for (var in = new DataInputStream(stream.getInputStream()); ; ) {
                    pong(in.readLong());
                }
            }
        }
    }

    private static ByteBuffer now() {
        return ByteBuffer.allocate(8).putLong(System.nanoTime());
    }

    private static void everyTick(Callable<Integer> send) {
        SecureRandom random = new SecureRandom();
        Runnable tick = () -> {
            try {
                send.call();
            } catch (Exception failed) {
                throw new IllegalStateException(failed);
            }
            System.out.println("tick " + random.nextInt(1000));
        };
        Executors.newSingleThreadScheduledExecutor().scheduleAtFixedRate(tick, 0, 20, TimeUnit.MILLISECONDS);
    }

    private static void pong(long stamp) {
        System.out.println("pong " + (System.nanoTime() - stamp) / 1e6);
    }
}

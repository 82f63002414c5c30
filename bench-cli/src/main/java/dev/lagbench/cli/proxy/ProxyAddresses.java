package dev.lagbench.cli.proxy;

import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.UnknownHostException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a proxy listens, and where it forwards to. Each {@link IOException} has a message that is fit to show. */
public record ProxyAddresses(InetSocketAddress listen, InetSocketAddress to) {
    private static final Pattern ADDRESS = Pattern.compile("(?:(\\[[^\\]]+]|[^:\\s\\[\\]]+):)?(\\d{1,9})");
    private static final int LAST_PORT = 65_535;

    /** Refuses a proxy that would forward to itself. */
    private ProxyAddresses checked() throws IOException {
        InetAddress target = to.getAddress();
        boolean sameHost = listen.getAddress().isAnyLocalAddress()
                ? target.isLoopbackAddress() || NetworkInterface.getByInetAddress(target) != null
                : listen.getAddress().equals(target);
        if (sameHost && listen.getPort() == to.getPort()) {
            throw new IOException("the proxy would forward to itself at " + text(to)
                    + "; give --listen a port other than the server's, and connect the client to that");
        }
        return this;
    }

    public static ProxyAddresses parse(String listen, String to) throws IOException {
        Matcher target = ADDRESS.matcher(to);
        if (!target.matches() || target.group(1) == null) {
            throw new IOException("--to " + to + ": expected HOST:PORT, such as 127.0.0.1:7777 or [::1]:7777");
        }
        Matcher own = ADDRESS.matcher(listen);
        if (!own.matches()) {
            throw new IOException("--listen " + listen + ": expected PORT or HOST:PORT, such as 7778 or 0.0.0.0:7778");
        }
        InetSocketAddress server = resolve("--to", target, 1);
        if (server.getAddress().isAnyLocalAddress() || server.getAddress().isMulticastAddress()) {
            throw new IOException("--to " + to + ": that is not the address of one machine; this one is 127.0.0.1");
        }
        return new ProxyAddresses(resolve("--listen", own, 0), server).checked();
    }

    private static InetSocketAddress resolve(String option, Matcher address, int firstPort) throws IOException {
        String typed = option + " " + address.group();
        String host = Objects.requireNonNullElse(address.group(1), "127.0.0.1");
        int port = Integer.parseInt(address.group(2));
        if (port < firstPort || port > LAST_PORT) {
            throw new IOException(typed + ": a port is a number from 1 to " + LAST_PORT);
        }
        try {
            return new InetSocketAddress(InetAddress.getByName(host), port);
        } catch (UnknownHostException unknown) {
            throw new IOException(typed + ": cannot find the host '" + host + "'", unknown);
        }
    }

    ProxyAddresses listeningOn(int port) throws IOException {
        return new ProxyAddresses(new InetSocketAddress(listen.getAddress(), port), to).checked();
    }

    static String text(InetSocketAddress address) {
        String host = address.getAddress().getHostAddress();
        return (address.getAddress() instanceof Inet6Address ? "[" + host + "]" : host) + ":" + address.getPort();
    }
}

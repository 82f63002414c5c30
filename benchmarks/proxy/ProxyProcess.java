import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One {@code bench proxy} process, which forwards to a socket of the benchmark's. */
record ProxyProcess(Process process, InetSocketAddress address) implements AutoCloseable {
    /** The network is the keys of a scenario's, as in "delay: 20ms, loss: 5%". */
    static ProxyProcess start(SocketAddress target, String network) throws IOException {
        String to = "127.0.0.1:" + ((InetSocketAddress) target).getPort();
        Process process = new ProcessBuilder(
                        System.getProperty("bench"), "proxy", "--to", to, "--set", "network={" + network + "}")
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        String first = String.valueOf(process.errorReader().readLine());
        Matcher port = Pattern.compile("Listening on [\\d.]+:(\\d+)").matcher(first);
        if (!port.find()) {
            process.destroy();
            throw new IOException(first);
        }
        return new ProxyProcess(
                process, new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(port.group(1))));
    }

    long cpuNanos() {
        return process.info().totalCpuDuration().orElseThrow().toNanos();
    }

    /** What is still in use after a full collection. */
    double liveMegabytes() throws IOException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        String total = lastLine(jcmd, Long.toString(process.pid()), "GC.class_histogram");
        return Long.parseLong(total.substring(total.lastIndexOf(' ') + 1)) / 1e6;
    }

    double residentMegabytes() throws IOException {
        return Long.parseLong(lastLine("ps", "-o", "rss=", "-p", Long.toString(process.pid()))) * 1024 / 1e6;
    }

    private static String lastLine(String... command) throws IOException {
        List<String> lines =
                new ProcessBuilder(command).start().inputReader().lines().toList();
        return lines.get(lines.size() - 1).strip();
    }

    @Override
    public void close() {
        process.toHandle().destroy();
        process.onExit().join();
    }
}

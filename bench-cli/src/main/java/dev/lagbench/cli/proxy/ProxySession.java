package dev.lagbench.cli.proxy;

import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.cli.console.Streams;
import dev.lagbench.link.config.Direction;
import dev.lagbench.programs.proxy.Proxy;
import dev.lagbench.reports.document.Terminal;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Nanos;
import dev.lagbench.sim.clock.Clock;
import java.io.IOException;
import java.io.PrintStream;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Keeps one proxy open until its time is up or it is stopped, and tells the terminal how it is doing. */
public final class ProxySession {
    /** Goes back to the start of the line, and erases it. */
    private static final String ERASE = "\r\033[K";

    /** A line that wraps cannot be erased. */
    private static final int LINE_WIDTH = 79;

    private final ProxyScenario scenario;
    private final Streams streams;
    private final long plannedNanos;
    private final LinkStatus status = new LinkStatus();
    private final ProxyLinks links;

    public ProxySession(ProxyScenario scenario, Streams streams) {
        this.scenario = scenario;
        this.streams = streams;
        this.plannedNanos = scenario.planned().durationNanos();
        this.links = new ProxyLinks(scenario.planned(), status);
    }

    public ScenarioReport play(ProxyAddresses asked, CountDownLatch stop) throws IOException {
        Proxy proxy = new Proxy(links.meter.of(Proxy.LATENESS)::addNanos);
        ProxyAddresses addresses;
        long playedNanos;
        try (proxy) {
            proxy.begin(new Clock(0, 1));
            addresses = asked.listeningOn(listen(proxy, asked));
            announce(addresses);
            await(proxy, stop);
            playedNanos = Math.min(plannedNanos, (proxy.now() / Nanos.MILLI + 1) * Nanos.MILLI);
        }
        proxy.rethrow();
        return new ProxyReport(scenario, addresses, links, playedNanos, proxy.turnedAway()).build();
    }

    private int listen(Proxy proxy, ProxyAddresses addresses) throws IOException {
        try {
            return proxy.listen(addresses.listen(), addresses.to(), links);
        } catch (IOException | UnsupportedOperationException refused) {
            throw new IOException(
                    "cannot listen on " + ProxyAddresses.text(addresses.listen()) + " (" + refused.getMessage()
                            + "); give --listen a free port on this machine",
                    refused);
        }
    }

    private void announce(ProxyAddresses addresses) {
        PrintStream err = streams.err();
        err.println("Listening on " + ProxyAddresses.text(addresses.listen()) + " for UDP and TCP, and forwarding to "
                + ProxyAddresses.text(addresses.to()) + ".");
        for (Direction direction : Direction.values()) {
            err.println("  " + direction.key() + ": "
                    + Terminal.safe(scenario.network().describe(direction)));
        }
        if (!addresses.listen().getAddress().isLoopbackAddress()) {
            err.println("Any machine that can reach this port can now reach the server.");
        }
        scenario.ignored().forEach(sentence -> err.println("Warning: " + Terminal.safe(sentence)));
        err.println(
                scenario.timed()
                        ? "It stops after " + Dimension.TIME.format((double) plannedNanos) + ", or at Ctrl-C."
                        : "Press Ctrl-C to stop and write the report.");
    }

    private void await(Proxy proxy, CountDownLatch stop) {
        try {
            while (!stop.await(Math.min(Nanos.SECOND, plannedNanos - proxy.now()), TimeUnit.NANOSECONDS)
                    && proxy.now() < plannedNanos) {
                proxy.rethrow();
                show(status.line(proxy.now()));
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        } finally {
            show("");
        }
    }

    private void show(String line) {
        if (streams.progress()) {
            streams.err().print(ERASE + line.substring(0, Math.min(line.length(), LINE_WIDTH)));
            streams.err().flush();
        }
    }
}

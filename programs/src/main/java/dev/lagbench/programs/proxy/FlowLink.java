package dev.lagbench.programs.proxy;

import dev.lagbench.link.Link;
import dev.lagbench.link.config.Direction;
import dev.lagbench.link.config.Transport;
import dev.lagbench.link.pipe.Packet;
import dev.lagbench.link.pipe.Pipe;
import dev.lagbench.settings.Nanos;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Carries one flow's messages both ways: with a plain delay until the proxy begins, and then over a link. */
final class FlowLink {
    private final ProxyContext context;
    private final Scheduler scheduler;
    private final LinkSource links;
    private final Transport transport;
    private final BiConsumer<Direction, Message> receiver;

    private @Nullable Link link;
    private long pollsAt = Nanos.NEVER;
    private long lastUsed;

    FlowLink(ProxyContext context, LinkSource links, Transport transport, BiConsumer<Direction, Message> receiver) {
        this.context = context;
        this.scheduler = context.scheduler;
        this.links = links;
        this.transport = transport;
        this.receiver = receiver;
        this.lastUsed = scheduler.now();
    }

    /** Returns whether the message will arrive. */
    boolean send(Direction direction, Message message) {
        lastUsed = scheduler.now();
        if (!scheduler.hasBegun()) {
            scheduler.after(links.delayNanos(direction), () -> receiver.accept(direction, message));
            return true;
        }
        if (link == null) {
            link = links.open(transport);
        }
        (direction == Direction.UP ? link.up() : link.down()).send(message, scheduler.nowOnClock());
        watch(link);
        return message.onItsWay();
    }

    long idleNanos() {
        return scheduler.now() - lastUsed;
    }

    private void watch(Link open) {
        long next = Math.min(open.up().nextEvent(), open.down().nextEvent());
        if (next < pollsAt) {
            pollsAt = next;
            scheduler.atTimeOnClock(next, () -> poll(open, next));
        }
    }

    private void poll(Link open, long due) {
        // A timer cannot be cancelled, so one that an earlier timer has replaced does nothing.
        if (due == pollsAt) {
            deliver(Direction.UP, open.up());
            deliver(Direction.DOWN, open.down());
            pollsAt = Nanos.NEVER;
            watch(open);
        }
    }

    private void deliver(Direction direction, Pipe pipe) {
        long now = scheduler.nowOnClock();
        for (Packet packet = pipe.poll(now); packet != null; packet = pipe.poll(now)) {
            lastUsed = scheduler.now();
            context.lateness.accept(scheduler.realTimeOnClock() - packet.arrivesAt());
            receiver.accept(direction, (Message) packet);
        }
    }
}

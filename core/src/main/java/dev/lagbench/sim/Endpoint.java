package dev.lagbench.sim;

import dev.lagbench.chance.Chance;
import dev.lagbench.game.CodeFailure;
import dev.lagbench.game.Step;
import dev.lagbench.link.pipe.Packet;
import dev.lagbench.link.pipe.Pipe;
import dev.lagbench.node.Message;
import dev.lagbench.node.Node;
import dev.lagbench.node.PlayerNode;
import dev.lagbench.observe.HostTime;
import dev.lagbench.observe.MessagePacket;
import dev.lagbench.observe.RunContext;
import dev.lagbench.settings.Nanos;
import dev.lagbench.sim.clock.Event;
import dev.lagbench.sim.host.Host;
import dev.lagbench.sim.host.Machine;

/** A host that runs a game loop, as netcode sees it. */
abstract class Endpoint extends Host implements Node {
    /** After a freeze, a game loop runs the ticks that it missed, up to about this long's worth, and drops the rest. */
    private static final long CATCH_UP = 250 * Nanos.MILLI;

    final HostTime hostTime;

    private final Chance chance;
    private final double period;
    private final Event nextTick = new Event() {
        @Override
        protected void fire() {
            runTicks();
        }
    };

    // A tick's time comes from a count, so that rounding never adds up.
    private long tickOrigin;
    private long ticks;
    private long tickDue;

    Endpoint(RunContext context, HostTime hostTime, Pipe[] inboxes, Chance chance, Machine machine, long firstTick) {
        super(context.clock(), machine, chance, inboxes);
        this.hostTime = hostTime;
        this.chance = chance;
        this.period = Nanos.SECOND / context.rules().tickRate() / (1 + machine.skew());
        this.tickOrigin = firstTick;
        this.tickDue = firstTick;
        clock.schedule(firstTick, nextTick);
    }

    abstract void tick();

    /** How far this end has come from its last tick to its next, in 256ths. */
    final double tickFraction() {
        double share = 1 - (double) (tickDue - clock.now()) / period;
        return Math.max(0, Math.min(255, Math.floor(share * 256))) / 256;
    }

    /** The message that a packet brings, which this end now handles. */
    final Message open(Packet packet) {
        hostTime.handling(packet);
        return ((MessagePacket) packet).message();
    }

    private void runTicks() {
        long now = clock.now();
        long awake = nextAwake(now);
        if (awake > now) {
            sleepUntil(awake);
            return;
        }
        try {
            catchUp();
            do {
                tick();
                tickDue = tickOrigin + (long) ((double) ++ticks * period + 0.5);
            } while (tickDue <= now);
        } catch (RuntimeException | Error thrown) {
            throw failure(thrown);
        }
        clock.schedule(tickDue, nextTick);
    }

    /** The running tick takes so much longer than it should. Every later one moves back, so the time is never made up. */
    final void overrun(long nanos) {
        tickOrigin += nanos;
    }

    private void sleepUntil(long awake) {
        boolean longFreeze = awake - clock.now() > CATCH_UP && thawedAt() > clock.now();
        if (longFreeze) {
            overflowSockets();
        }
        clock.schedule(longFreeze ? clock.now() + CATCH_UP : awake, nextTick);
    }

    @Override
    protected final void freezeUntil(long thaw) {
        if (tickDue < thaw - CATCH_UP) {
            ticks = (long) Math.ceil((double) (thaw - CATCH_UP - tickOrigin) / period);
            tickDue = tickOrigin + (long) ((double) ticks * period + 0.5);
        }
    }

    @Override
    protected final CodeFailure failure(Throwable thrown) {
        return CodeFailure.of(thrown, Run.class).on(this instanceof PlayerNode own ? own.player() : Step.NOBODY, ticks);
    }

    @Override
    public final long now() {
        return ownTime(clock.now());
    }

    @Override
    public final long tickDueAt() {
        return ownTime(tickDue);
    }

    @Override
    public final void hurry(double share) {
        tickOrigin -= (long) (period * share / (1 + share));
    }

    @Override
    public final Chance chance(String purpose) {
        return chance.split("netcode").split(purpose);
    }
}

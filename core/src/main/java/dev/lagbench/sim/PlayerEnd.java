package dev.lagbench.sim;

import dev.lagbench.game.Command;
import dev.lagbench.game.Controls;
import dev.lagbench.game.Rules;
import dev.lagbench.game.Simulation;
import dev.lagbench.game.State;
import dev.lagbench.game.Verdict;
import dev.lagbench.game.View;
import dev.lagbench.link.pipe.Pipe;
import dev.lagbench.node.Player;
import dev.lagbench.node.PlayerNode;
import dev.lagbench.node.PlayerReport;
import dev.lagbench.node.Press;
import dev.lagbench.observe.PlayerView;
import dev.lagbench.observe.RunContext;
import dev.lagbench.scenario.PlayerSettings;
import dev.lagbench.sim.script.Script;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A player's machine, which plays their script to their netcode. */
abstract class PlayerEnd extends Endpoint implements PlayerNode, ControlsPreview {
    final PlayerSetup seat;
    private final Script script;
    private final Rules rules;

    PlayerEnd(RunContext context, PlayerSetup seat, Pipe[] inboxes, long firstTick) {
        super(context, seat.hostTime(), inboxes, seat.chance(), seat.machine(), firstTick);
        this.seat = seat;
        this.rules = context.rules();
        this.script = new Script(context, seat.start(), seat.script(), seat.chance(), new Script.Player() {
            @Override
            public void press(Command command) {
                pressKey(command);
            }

            @Override
            public double tickFraction() {
                return PlayerEnd.this.tickFraction();
            }

            @Override
            public String steered() {
                String own = seat.start().body();
                return rules.entities().isEmpty()
                        ? own
                        : rules.steered(netcode().state(), own, context.players());
            }
        });
    }

    abstract PlayerReport report();

    abstract Player netcode();

    /** What runs this player's own steps here. */
    abstract Simulation simulation();

    abstract Press newPress(Command command, int target, long time);

    /** The others as they were in the latest frame, where netcode says. */
    @Nullable
    View drawn() {
        return null;
    }

    /** To call on each tick, before the netcode's own. */
    final void pressWhatIsReady() {
        List<Command> eager = script.pressedWhenReady();
        for (int i = 0; i < eager.size(); i++) {
            if (ready(eager.get(i))) {
                press(eager.get(i), clock.now());
            }
        }
    }

    private boolean ready(Command command) {
        long tick = netcode().nextCommandTick();
        State state = netcode().state();
        if (tick < 0) {
            return false;
        }
        Command completed = completed(command, state);
        return simulation()
                .check(completed, simulation().targetFor(completed, state), state, tick)
                .accepted();
    }

    private Command completed(Command command, State state) {
        return simulation().press(command, state, tickFraction(), drawn());
    }

    /** A frozen machine finds each key pressed once, as it wakes, however often it was pressed. */
    private void pressKey(Command command) {
        long pressedAt = clock.now();
        actOnce(List.of(command, command.arguments()), () -> press(command, Math.max(pressedAt, thawedAt())));
    }

    private void press(Command scripted, long time) {
        State state = netcode().state();
        Command command = completed(scripted, state);
        Press press = newPress(command, simulation().targetFor(command, state), time);
        Verdict admitted = simulation().admit(command, state);
        if (admitted.accepted()) {
            netcode().onPress(press);
        } else {
            report().resolved(press, admitted);
        }
    }

    final PlayerView view(IntFunction<State> world, DoubleSupplier lead) {
        return new PlayerView(
                netcode()::state,
                world,
                this::drawn,
                lead,
                seat.group().settings().get(PlayerSettings.CLOCK));
    }

    final boolean idle() {
        return !netcode().busy();
    }

    final void setConnected(boolean connected) {
        actOnce(connected, () -> netcode().onSession(connected));
    }

    @Override
    public final int player() {
        return seat.player();
    }

    @Override
    public final Controls readControls() {
        return script.read();
    }

    @Override
    public final Optional<Controls> previewControls() {
        return script.preview();
    }
}

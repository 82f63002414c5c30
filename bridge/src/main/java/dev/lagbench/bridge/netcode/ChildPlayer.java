package dev.lagbench.bridge.netcode;

import dev.lagbench.bridge.BadReply;
import dev.lagbench.game.Arguments;
import dev.lagbench.game.Ray;
import dev.lagbench.game.State;
import dev.lagbench.game.Step;
import dev.lagbench.node.Player;
import dev.lagbench.node.PlayerNode;
import dev.lagbench.node.PlayerReport;
import dev.lagbench.node.Press;
import dev.lagbench.node.Report;
import dev.lagbench.node.ReportKind;
import dev.lagbench.settings.Nanos;
import dev.lagbench.sim.ControlsPreview;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What stands in alike for a client and for a peer. */
abstract class ChildPlayer extends ChildEnd implements Player {
    private final PlayerNode node;
    private final PlayerReport report;
    private final State first;
    private State latest;

    /** Whether the child gives a state in answer to {@code view}. */
    private boolean views;

    ChildPlayer(ChildRun match, PlayerNode node, PlayerReport report, State first) {
        super(match, node, node.player());
        this.node = node;
        this.report = report;
        this.first = first;
        this.latest = first;
    }

    /** Makes a report that only this kind of end has. */
    abstract void report(ReportKind word, ChildAction act);

    @Override
    final Report report(ChildAction act) {
        return report;
    }

    @Override
    @Nullable
    Object own(ChildAction act) {
        switch (act.name()) {
            case "controls" -> {
                return match.json(node.readControls());
            }
            case "resolved" -> report.resolved(ownPress(act, "press"), match.verdict(act));
            default -> reportDeclared(match.declared().word(act.name()), act);
        }
        return null;
    }

    private void reportDeclared(ReportKind word, ChildAction act) {
        if (word == ReportKind.ROUND_TRIP) {
            report.roundTrip(Math.round(act.number("ms", 0, 1e9) * Nanos.MILLI));
        } else {
            report(word, act);
        }
    }

    final Press ownPress(ChildAction act, String key) {
        return match.pressOf(node.player(), act, key);
    }

    final Keys json(Press press) {
        Keys keys = new Keys()
                .put("id", match.add(node.player(), press))
                .put("command", press.command().name())
                .put("target", press.target() == Step.NOBODY ? null : Integer.valueOf(press.target()));
        Arguments values = press.command().arguments();
        return values.fields().contains(Ray.AIM)
                ? keys.put("aim", List.of(values.x(Ray.AIM), values.y(Ray.AIM), values.z(Ray.AIM)))
                : keys;
    }

    @Override
    public final void onTick() {
        Keys tick = tick();
        if (node instanceof ControlsPreview machine) {
            machine.previewControls().ifPresent(controls -> tick.put("controls", match.json(controls)));
        }
        tell(tick);
    }

    @Override
    public final void onPress(Press press) {
        tell(event("press").put("press", json(press)));
    }

    @Override
    public final void onSession(boolean connected) {
        tell(event("session").put("player", node.player()).put("connected", connected));
    }

    /** A recorder looks while acts are being done, when the child cannot be asked. It gets the latest that is known. */
    @Override
    public final State state() {
        if (!match.inEvent()) {
            latest = ask(event("view"), view -> {
                views = view.has("state");
                return views ? match.state(view, "state") : first;
            });
        }
        return latest;
    }

    /** A report has given the player's present state. */
    final void reported(State present) {
        if (views) {
            latest = present;
        }
    }

    @Override
    public final long nextCommandTick() {
        return ask(event("view"), view -> {
            if (!view.has("state") || !view.has("command_tick")) {
                throw new BadReply(
                        "a script with 'when: ready' needs the player's state and next command tick in answer to 'view'");
            }
            return view.signed("command_tick");
        });
    }

    @Override
    public final boolean busy() {
        return holdsWork();
    }
}

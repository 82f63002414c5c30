package dev.lagbench.sim.script;

import dev.lagbench.game.Controls;
import dev.lagbench.game.Input;
import dev.lagbench.game.InputChange;
import java.util.ArrayList;
import java.util.List;

/** What a player's buttons have done since their controls were last read. */
final class ButtonChanges {
    /** While nothing reads them, as in a freeze, no more wait than this. */
    private static final int MOST_WAITING = 64;

    private final List<Input> tapped = new ArrayList<>();
    private final List<InputChange> timed = new ArrayList<>();

    private boolean any;

    void add(InputChange change) {
        any = true;
        Input button = change.button();
        if (button.kind() == Input.Kind.BUTTON) {
            if (change.down() && !tapped.contains(button)) {
                tapped.add(button);
            }
            return;
        }
        // With no room, a change and the one that it undoes both go, so that the last level stays right.
        for (int i = timed.size() - 1; timed.size() >= MOST_WAITING && i >= 0; i--) {
            if (timed.get(i).button().equals(button)) {
                timed.remove(i);
                return;
            }
        }
        timed.add(change);
    }

    boolean any() {
        return any;
    }

    /** One tick's controls, given what the player holds now. A button that went down in it reads as held. */
    Controls read(Controls held) {
        Controls controls = held;
        List<InputChange> first = timed.subList(0, Math.min(timed.size(), InputChange.MOST_IN_A_TICK));
        List<InputChange> riding = List.copyOf(first);
        first.clear();
        for (int i = timed.size() - 1; i >= 0; i--) {
            InputChange waiting = timed.get(i);
            controls = controls.with(waiting.button(), waiting.down() ? 0 : 1);
            timed.set(i, new InputChange(waiting.button(), waiting.down(), 0));
        }
        riding.stream().filter(InputChange::down).forEach(change -> tapped.add(change.button()));
        for (Input button : tapped) {
            controls = controls.held(button) ? controls : controls.with(button, 1);
        }
        tapped.clear();
        any = !timed.isEmpty();
        return riding.isEmpty() ? controls : controls.withChanges(riding);
    }
}

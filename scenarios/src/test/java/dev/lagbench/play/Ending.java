package dev.lagbench.play;

import dev.lagbench.game.Field;
import dev.lagbench.game.State;
import dev.lagbench.node.ServerNode;
import dev.lagbench.scenario.Scenario;
import java.util.ArrayList;
import java.util.List;

/** Plays one run, and keeps the true states as the server last had them. */
final class Ending {
    private final List<State> states = new ArrayList<>();
    private final List<Field> fields;
    private final Played played;
    private double highest;
    private boolean airborne;
    private int takeOffs;

    private Ending(String yaml, String... settings) {
        List<String> all = new ArrayList<>(List.of(settings));
        all.add("runs=1");
        Scenario scenario = new Tampering(ServerNode.class, "stepWorld", call -> {
                    call.proceed();
                    watch((ServerNode) call.target());
                    return null;
                })
                .of(yaml, all.toArray(String[]::new));
        fields = scenario.rules().fields();
        played = Played.play(scenario);
    }

    static Ending of(String yaml, String... settings) {
        return new Ending(yaml, settings);
    }

    private void watch(ServerNode node) {
        while (states.size() < node.world().size()) {
            states.add(node.world().state(states.size()));
        }
        double height = states.get(0).y();
        takeOffs += height > 0 && !airborne ? 1 : 0;
        airborne = height > 0;
        highest = Math.max(highest, height);
    }

    /** Players are numbered from 0. */
    State server(int player) {
        return states.get(player);
    }

    double value(int player, String name) {
        return server(player)
                .get(fields.stream()
                        .filter(field -> field.name().equals(name))
                        .findFirst()
                        .orElseThrow());
    }

    /** How often the first player left the ground. */
    int takeOffs() {
        return takeOffs;
    }

    double highest() {
        return highest;
    }

    Played played() {
        return played;
    }
}

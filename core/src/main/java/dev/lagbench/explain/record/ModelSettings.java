package dev.lagbench.explain.record;

import dev.lagbench.scenario.Scenario;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Origin;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Tree;
import dev.lagbench.settings.Values;
import java.util.List;

/** A model's settings, read by name, so that any model that declares a key gets what depends on it. */
public record ModelSettings(Block block, Values values, List<Scenario.Group> groupOfEachPlayer) {
    private ModelSettings(Block block, Values values) {
        this(block, values, List.of());
    }

    /** The settings as they are for one player, from 0. */
    public ModelSettings ofPlayer(int player) {
        return new ModelSettings(
                block, block.layer(values, groupOfEachPlayer.get(player).netcode()));
    }

    /** The dotted path that decides a key for one player: their group's own, if the scenario gives one. */
    public String pathFor(int player, String key) {
        Scenario.Group group = groupOfEachPlayer.get(player);
        boolean given = block.setting(key).filter(group.netcode()::has).isPresent();
        return (given ? "players." + group.name() + "." : "") + "netcode." + key;
    }

    /** Whether there is such a key, and a scenario could give it this value. */
    public boolean takes(String key, String value, double tickRate) {
        Reading reading = new Reading(tickRate);
        return block.setting(key)
                .flatMap(setting -> reading.read(key, setting.type(), new Tree.Text(value, Origin.DEFAULT)))
                .isPresent();
    }

    /** The number under a key, or NaN where the model has none there. */
    public double number(String key) {
        return block.setting(key).flatMap(values::find).orElse(null) instanceof Double number ? number : Double.NaN;
    }

    /** The keys inside a block; none where the model has no such block. */
    public ModelSettings under(String key) {
        Setting<?> setting = block.setting(key).orElse(null);
        if (setting != null
                && setting.type() instanceof Block inner
                && values.find(setting).orElse(null) instanceof Values given) {
            return new ModelSettings(inner, given);
        }
        return new ModelSettings(Block.of(), Values.NONE);
    }

    /** The dotted path that decides a key for one command: the command's own, if the scenario gives one. */
    public String pathFor(String command, String key) {
        ModelSettings own = under("commands").under(command);
        boolean given = own.block.setting(key).filter(own.values::has).isPresent();
        return "netcode." + (given ? "commands." + command + "." : "") + key;
    }
}

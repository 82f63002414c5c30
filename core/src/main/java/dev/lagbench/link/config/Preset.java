package dev.lagbench.link.config;

import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Choice;
import dev.lagbench.settings.Names;
import dev.lagbench.settings.Origin;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Tree;
import dev.lagbench.settings.Type;
import dev.lagbench.settings.Values;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** A named link. Every preset gives the same keys, so nothing of one shows through another that is laid over it. */
public final class Preset {
    static final Type<Preset> TYPE = new PresetType();

    private final String name;
    private final String source;
    private final BiConsumer<ExpandedKeys, Direction> keys;

    Preset(String name, String source, BiConsumer<ExpandedKeys, Direction> keys) {
        this.name = name;
        this.source = source;
        this.keys = keys;
    }

    public static List<Preset> all() {
        return Presets.ALL;
    }

    public String name() {
        return name;
    }

    /** Where its figures come from. */
    public String source() {
        return source;
    }

    public Network network() {
        return new Network(values(Direction.UP, Origin.DEFAULT), values(Direction.DOWN, Origin.DEFAULT));
    }

    Values values(Direction direction, Origin origin) {
        ExpandedKeys written = new ExpandedKeys(origin)
                .set("ordered", "true")
                .set("loss", "off")
                .set("bandwidth", "off")
                .set("queue", QueueSize.DEFAULT.toString());
        keys.accept(written, direction);
        return written.read();
    }

    private static final class PresetType implements Type<Preset> {
        private static List<String> names() {
            return all().stream().map(Preset::name).toList();
        }

        @Override
        public Preset read(Tree tree, Reading reading) {
            String text = textOf(tree);
            String name = Names.find(text, names())
                    .orElseThrow(() -> new BadValue(
                            Names.unknown("preset", text, names()) + " ('bench list presets' shows them all)"));
            return all().get(names().indexOf(name));
        }

        @Override
        public Object write(Preset value) {
            return value.name();
        }

        @Override
        public String describe() {
            return "a name from 'bench list presets'";
        }

        @Override
        public Map<String, Object> schema() {
            return Choice.of("preset", names()).schema();
        }
    }
}

package dev.lagbench.bridge;

import dev.lagbench.settings.Amount;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Choice;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Flag;
import dev.lagbench.settings.Names;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Values;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** The keys that a child declares for a scenario to set. Amounts travel in base units, and times in seconds. */
public final class ChildSettings {
    private static final double USUAL_MOST = 1e9;

    private final List<Setting<?>> settings = new ArrayList<>();

    /** Takes the {@code settings} of a reply to {@code hello}. */
    public ChildSettings(Json declared) {
        declared.keys().forEach((name, setting) -> {
            if (!Json.isName(name)
                    || Names.find(name, settings.stream().map(Setting::name).toList())
                            .isPresent()) {
                throw new BadReply("a setting cannot be named '" + name + "'");
            }
            settings.add(read(name, setting));
        });
    }

    private static Setting<?> read(String name, Json setting) {
        String help = setting.get("help").present() ? setting.get("help").text() : "";
        Json fallback = setting.get("default");
        if (fallback.isFlag()) {
            return Setting.of(name, Flag.TYPE, fallback.flag(), help);
        }
        if (setting.get("choices").present()) {
            List<String> choices =
                    setting.get("choices").items().stream().map(Json::name).toList();
            if (!choices.contains(fallback.text())) {
                throw new BadReply("the default of '" + name + "' is not among its choices");
            }
            return Setting.of(name, Choice.of(name, choices), fallback.text(), help);
        }
        Dimension dimension =
                setting.get("kind").present() ? setting.get("kind").oneOf(Dimension.values()) : Dimension.NUMBER;
        double min = bounded(setting.get("min"), 0);
        double max = bounded(setting.get("max"), USUAL_MOST);
        if (fallback.number() < min || fallback.number() > max) {
            throw new BadReply("the default of '" + name + "' is not between its min and max");
        }
        Amount amount = Amount.of(dimension, held(min, dimension), held(max, dimension));
        return Setting.of(
                name,
                setting.get("whole").flag() ? amount.wholeOnly() : amount,
                held(fallback.number(), dimension),
                help);
    }

    private static double bounded(Json bound, double fallback) {
        if (Math.abs(bound.numberOr(fallback)) > USUAL_MOST) {
            throw bound.expected("a number from -1e9 to 1e9");
        }
        return bound.numberOr(fallback);
    }

    private static double held(double sent, Dimension dimension) {
        return dimension == Dimension.TIME ? Math.rint(sent * Nanos.SECOND) : sent;
    }

    public Block block() {
        return Block.of().and(settings);
    }

    /** Writes the key {@code settings}, with a value for each one. */
    public void write(JsonGenerator out, Values values) {
        out.writeObjectPropertyStart("settings");
        for (Setting<?> setting : settings) {
            Object value = values.get(setting);
            if (value instanceof Double number && setting.type() instanceof Amount amount) {
                out.writeNumberProperty(
                        setting.name(), amount.dimension() == Dimension.TIME ? number / Nanos.SECOND : number);
            } else if (value instanceof Boolean flag) {
                out.writeBooleanProperty(setting.name(), flag);
            } else {
                out.writeStringProperty(setting.name(), value.toString());
            }
        }
        out.writeEndObject();
    }
}

package dev.lagbench.scenarios.load;

import dev.lagbench.node.NetcodeType;
import dev.lagbench.scenario.TimelineSettings;
import dev.lagbench.settings.Block;
import dev.lagbench.settings.Choice;
import dev.lagbench.settings.ListOf;
import dev.lagbench.settings.Names;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Setting;
import dev.lagbench.settings.Tree;
import dev.lagbench.settings.Type;
import dev.lagbench.settings.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Reads the timeline, and sets aside the entries whose event this model and game do not have. */
final class TimelineFilter {
    private TimelineFilter() {}

    /** Entries go only once every layer is in place, so that {@code timeline.2} is the same one in every case. */
    static Values read(
            Setting<List<Values>> timeline,
            NetcodeType model,
            Layers layers,
            Values top,
            Reading reading,
            Consumer<InapplicableEntry> setAside) {
        ListOf<Values> list = (ListOf<Values>) timeline.type();
        Block entry = (Block) list.item();
        Choice<?> events = (Choice<?>) entry.setting("event").orElseThrow().type();
        Set<String> known = events.options().keySet();
        Setting<String> event = Setting.optional("event", new AnyEvent(Choice.of("event", known)), "");
        Values read = layers.read(
                Setting.of(
                        timeline.name(),
                        new ListOf<>(list.what(), entry.and(List.of(event)), list.most()),
                        List.of(),
                        ""),
                top,
                reading);
        List<Values> kept = new ArrayList<>();
        for (Values each : read.get(timeline)) {
            Optional<String> foreign = each.find(event).filter(name -> !known.contains(name));
            if (foreign.isPresent()) {
                setAside.accept(new InapplicableEntry(
                        "the timeline's " + foreign.get(),
                        true,
                        each.origin(event),
                        "event: " + Names.unknown("event", foreign.get(), known)
                                + (foreign.get().equals(TimelineSettings.BAD_MESSAGE)
                                        ? ". Only 'replay' has this one"
                                        : "")));
            } else if (model.serverless() && each.has(TimelineSettings.SERVER_TICK_RATE)) {
                String key = TimelineSettings.SERVER_TICK_RATE.name();
                setAside.accept(new InapplicableEntry(
                        "the timeline's " + key,
                        true,
                        each.origin(TimelineSettings.SERVER_TICK_RATE),
                        key + ": '" + model.name()
                                + "' has no server; to slow a peer, give it a 'frame_rate' or a 'clock'"));
            } else {
                kept.add(each);
            }
        }
        return read.with(timeline, List.copyOf(kept), read.origin(timeline));
    }

    /** A known event under its own spelling, or any other as it was written. */
    private record AnyEvent(Choice<String> known) implements Type<String> {
        @Override
        public String read(Tree tree, Reading reading) {
            String text = textOf(tree);
            return Names.find(text, known.options().keySet()).orElse(text);
        }

        @Override
        public Object write(String value) {
            return value;
        }

        @Override
        public String describe() {
            return known.describe();
        }
    }
}

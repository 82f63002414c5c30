package dev.lagbench.link.config;

import dev.lagbench.settings.Amount;
import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Names;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Range;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Tree;
import dev.lagbench.settings.Type;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A fault that comes back, such as {@code 500ms every 10s}. The period runs from one start to the next. */
public record PeriodicFault(Range length, Range every) {
    public static final PeriodicFault OFF = new PeriodicFault(Range.exactly(0), Range.exactly(0));
    public static final Type<PeriodicFault> TYPE = new PeriodicType();

    public boolean isOff() {
        return length.high() == 0;
    }

    @Override
    public String toString() {
        return isOff() ? "off" : length + " every " + every;
    }

    private static final class PeriodicType implements Type<PeriodicFault> {
        private static final Amount LENGTH = Amount.time(0, Nanos.DAY);
        private static final Amount PERIOD = Amount.time(Nanos.MILLI, 365 * Nanos.DAY);

        @Override
        public PeriodicFault read(Tree tree, Reading reading) {
            String text = textOf(tree);
            if (Set.of("off", "false", "0", "0ms", "0s").contains(Names.fold(text))) {
                return OFF;
            }
            String[] parts = text.split("(?i)every|/", -1);
            if (parts.length != 2 || parts[0].isBlank() || parts[1].isBlank()) {
                throw new BadValue("cannot read '" + text + "'; expected " + describe());
            }
            boolean brief = text.contains("/");
            Range length = Range.type(brief ? LENGTH.bare("ms") : LENGTH)
                    .read(new Tree.Text(parts[0], tree.origin()), reading);
            Range every =
                    Range.type(brief ? PERIOD.bare("s") : PERIOD).read(new Tree.Text(parts[1], tree.origin()), reading);
            if (length.low() + length.high() >= every.low() + every.high()) {
                throw new BadValue("'" + length + " every " + every + "' leaves no time in between;"
                        + " the length must be shorter than the period, which runs from one start to the next");
            }
            return length.high() == 0 ? OFF : new PeriodicFault(length, every);
        }

        @Override
        public Object write(PeriodicFault value) {
            return value.toString();
        }

        @Override
        public String describe() {
            return "a length and a period, such as '500ms every 10s', '500/10' or '1s..2s every 10s..30s', or off";
        }

        @Override
        public Map<String, Object> schema() {
            return Map.of("type", List.of("string", "number", "boolean"));
        }
    }
}

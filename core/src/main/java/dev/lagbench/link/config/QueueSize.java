package dev.lagbench.link.config;

import dev.lagbench.settings.Amount;
import dev.lagbench.settings.BadValue;
import dev.lagbench.settings.Dimension;
import dev.lagbench.settings.Nanos;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Tree;
import dev.lagbench.settings.Type;
import java.util.List;
import java.util.Map;

/** The longest that a packet may wait at a bottleneck, or the most bytes that may. The other is unlimited. */
public record QueueSize(long nanos, long bytes) {
    static final QueueSize DEFAULT = new QueueSize(250 * Nanos.MILLI, Long.MAX_VALUE);
    static final Type<QueueSize> TYPE = new QueueType();

    boolean isLimited() {
        return nanos != Long.MAX_VALUE || bytes != Long.MAX_VALUE;
    }

    /** How long it takes to drain when full. */
    public long nanosAt(double bitsPerSecond) {
        return bytes == Long.MAX_VALUE ? nanos : Math.round(bytes * 8e9 / bitsPerSecond);
    }

    @Override
    public String toString() {
        if (bytes != Long.MAX_VALUE) {
            return Dimension.SIZE.format((double) bytes);
        }
        return nanos == Long.MAX_VALUE ? "off" : Dimension.TIME.format((double) nanos);
    }

    private static final class QueueType implements Type<QueueSize> {
        private static final Amount TIME = Amount.time(0, Nanos.MINUTE).off(Amount.UNLIMITED);
        private static final Amount SIZE = Amount.of(Dimension.SIZE, 0, 1e9).wholeOnly();

        @Override
        public QueueSize read(Tree tree, Reading reading) {
            String text = textOf(tree);
            Dimension.Written written = Dimension.Written.of(text).orElse(null);
            if (written != null && Dimension.SIZE.convert(written, 1).isPresent()) {
                return new QueueSize(Long.MAX_VALUE, SIZE.read(tree, reading).longValue());
            }
            if (written != null && written.unit().isEmpty() && written.number().signum() != 0) {
                throw new BadValue(text + " needs a unit: write " + text + "ms or " + text + "B");
            }
            if (written != null
                    && !written.unit().isEmpty()
                    && Dimension.TIME.convert(written, 1).isEmpty()) {
                throw new BadValue("cannot read '" + text + "'; expected " + describe());
            }
            return new QueueSize(TIME.read(tree, reading).longValue(), Long.MAX_VALUE);
        }

        @Override
        public Object write(QueueSize value) {
            return value.toString();
        }

        @Override
        public String describe() {
            return "a duration up to 1min, a size up to 1000MB such as 64kB, or off for no limit";
        }

        @Override
        public Map<String, Object> schema() {
            return Map.of("type", List.of("string", "number", "boolean"));
        }
    }
}

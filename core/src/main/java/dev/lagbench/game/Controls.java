package dev.lagbench.game;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a player holds on one tick, quantised so that both ends step on the same numbers. Immutable. */
public final class Controls {
    private final double stickX;
    private final double stickZ;
    private final double[] values;
    private final List<Input> inputs;
    private final List<InputChange> changes;
    private final boolean playing;
    private final boolean edges;
    private final boolean valid;
    // Found on first use, since most games never ask. Controls belong to one run, and so to one thread.
    private double heading = Double.NaN;

    private Controls(double stickX, double stickZ, double[] values, List<Input> inputs, boolean playing) {
        this(stickX, stickZ, values, inputs, playing, List.of());
    }

    private Controls(
            double stickX,
            double stickZ,
            double[] values,
            List<Input> inputs,
            boolean playing,
            List<InputChange> changes) {
        this.changes = changes;
        this.stickX = stickX;
        this.stickZ = stickZ;
        this.values = values;
        this.inputs = inputs;
        this.playing = playing;
        boolean anyEdge = false;
        boolean inRange = stickX * stickX + stickZ * stickZ <= 1.000001;
        for (Input input : inputs) {
            anyEdge |= input.kind() == Input.Kind.EDGE && values[input.index()] != 0;
            inRange &= Math.abs(values[input.index()]) <= (input.kind() == Input.Kind.ANGLE ? Math.PI : 1);
        }
        this.edges = anyEdge;
        this.valid = inRange;
    }

    /** The controls before time zero. A step with them does nothing, so that play begins where the scenario says. */
    public static Controls beforePlay(List<Input> inputs) {
        return new Controls(0, 0, new double[inputs.size()], inputs, false);
    }

    /** Controls as they came back from another process, quantised already. There is a value for each input. */
    public static Controls of(List<Input> inputs, double stickX, double stickZ, double[] values, boolean playing) {
        return new Controls(stickX, stickZ, values.clone(), inputs, playing);
    }

    static double quantise(double share) {
        return Math.rint(share * 127) / 127 + 0.0;
    }

    /** The stick's sideways part: east for a walker, the wheel for a driver. */
    public double stickX() {
        return stickX;
    }

    /** The stick's forward part: north for a walker, the throttle for a driver. */
    public double stickZ() {
        return stickZ;
    }

    public boolean moving() {
        return stickX != 0 || stickZ != 0;
    }

    /** The direction of the stick, in radians from +z towards +x. */
    public double heading() {
        if (Double.isNaN(heading)) {
            heading = StrictMath.atan2(stickX, stickZ);
        }
        return heading;
    }

    public boolean held(Input button) {
        return values[button.index()] != 0;
    }

    public double value(Input axisOrAngle) {
        return values[axisOrAngle.index()];
    }

    /** How the timed buttons went down and came up during this tick, in order. */
    public List<InputChange> changes() {
        return changes;
    }

    /** What the changes add to a packet. */
    public int changeBytes() {
        return changes.size() * InputChange.BYTES;
    }

    public Controls withChanges(List<InputChange> timed) {
        return new Controls(stickX, stickZ, values, inputs, playing, List.copyOf(timed));
    }

    /** Whether all but the stick is held alike. */
    public boolean sameInputs(Controls other) {
        return Arrays.equals(values, other.values);
    }

    public boolean playing() {
        return playing;
    }

    public boolean hasEdges() {
        return edges;
    }

    /** Whether everything is within its range, as it is from any honest client. */
    public boolean valid() {
        return valid;
    }

    public Controls withStick(double x, double z) {
        double qx = quantise(x);
        double qz = quantise(z);
        double length = Math.max(1, Math.sqrt(qx * qx + qz * qz));
        return new Controls(qx / length, qz / length, values, inputs, true);
    }

    public Controls with(Input input, double share) {
        double[] changed = values.clone();
        changed[input.index()] = input.quantise(share);
        return new Controls(stickX, stickZ, changed, inputs, true, changes);
    }

    /** Without what holds for one tick only: edge presses and timed changes. */
    public Controls withoutEdges() {
        return edges || !changes.isEmpty()
                ? new Controls(stickX, stickZ, keeping(kind -> kind != Input.Kind.EDGE), inputs, playing)
                : this;
    }

    /** These controls, with the edge presses of some others as well. */
    public Controls withEdgesOf(Controls other) {
        Controls merged = this;
        for (Input input : inputs) {
            if (input.kind() == Input.Kind.EDGE && other.held(input)) {
                merged = merged.with(input, 1);
            }
        }
        return merged;
    }

    /** Everything let go. Angles hold. */
    public Controls atRest() {
        return new Controls(0, 0, keeping(kind -> kind == Input.Kind.ANGLE), inputs, true);
    }

    private double[] keeping(Predicate<Input.Kind> keep) {
        double[] kept = new double[values.length];
        for (Input input : inputs) {
            kept[input.index()] = keep.test(input.kind()) ? values[input.index()] : 0;
        }
        return kept;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this
                || (other instanceof Controls that
                        && stickX == that.stickX
                        && stickZ == that.stickZ
                        && playing == that.playing
                        && Arrays.equals(values, that.values)
                        && changes.equals(that.changes));
    }

    @Override
    public int hashCode() {
        return Objects.hash(stickX, stickZ, playing, Arrays.hashCode(values));
    }
}

package dev.lagbench.cli.options;

import dev.lagbench.scenarios.sweep.Axis;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The lists of values whose combinations are the cases. */
public final class VaryOptions {
    @Option(
            names = "--vary",
            paramLabel = "KEY=A,B,C",
            order = 3,
            description =
                    "Try each of these values, or each step of LO..HI:STEP. Give it several times to try every combination.")
    List<String> assignments = new ArrayList<>();

    public List<Axis> axes() {
        return assignments.stream().map(Axis::parse).toList();
    }
}

package dev.lagbench.scenarios.own;

import dev.lagbench.settings.Problem;
import java.util.List;

/** What the compiler refused, each with its place in the user's source. */
public final class CompileErrors extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient List<Problem> problems;

    CompileErrors(List<Problem> problems) {
        super(null, null, false, false);
        this.problems = problems;
    }

    public List<Problem> problems() {
        return problems;
    }
}

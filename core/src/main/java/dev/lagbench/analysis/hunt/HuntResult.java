package dev.lagbench.analysis.hunt;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a hunt came to.
 *
 * @param already how the scenario fails with no fault added; then nothing was tried
 * @param tried where something was found, only the number of trials up to it
 * @param doubts the lines that held without the hunt's faults, but not beyond chance; with a find, only its own
 */
public record HuntResult(
        String name,
        List<Failure> already,
        Coverage tried,
        @Nullable Find find,
        List<String> doubts) {
    public boolean passed() {
        return already.isEmpty() && find == null;
    }

    /** Joins two shares of one hunt. The lowest trial wins, as it does in one process. */
    public HuntResult plus(HuntResult other) {
        if (find == null && other.find == null) {
            return new HuntResult(name, already, tried.plus(other.tried), null, doubts);
        }
        return other.find == null || (find != null && find.trial() < other.find.trial()) ? this : other;
    }
}

package dev.lagbench.reports.document;

import dev.lagbench.reports.document.Cell.Tone;
import java.util.List;

/**
 * A sentence under a label.
 *
 * @param isCommand whether it must stay on one line, to be pasted
 */
public record Note(Cell label, Cell words, boolean isCommand) {
    public static Note of(Tone tone, String label, String sentence) {
        return new Note(tone.of(label), Cell.plain(sentence), false);
    }

    public static Note command(String command) {
        return new Note(Cell.EMPTY, Cell.plain(command), true);
    }

    public List<Cell> cells() {
        return List.of(label, words);
    }
}

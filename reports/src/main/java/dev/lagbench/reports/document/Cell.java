package dev.lagbench.reports.document;

/** A piece of the summary. All text passes through here, so none can carry an escape to the terminal. */
public record Cell(String text, Tone tone) {
    public static final Cell EMPTY = plain("");

    /** How a cell stands out, as an ANSI graphic rendition. */
    public enum Tone {
        PLAIN(""),
        STRONG("1"),
        FAINT("2"),
        GOOD("1;32"),
        BAD("1;31"),
        DOUBTFUL("33"),
        DRAWN("36");

        private final String code;

        Tone(String code) {
            this.code = code;
        }

        public Cell of(String text) {
            return new Cell(text, this);
        }

        public String paint(String text, boolean colour) {
            return colour && this != PLAIN && !text.isEmpty() ? "\033[" + code + "m" + text + "\033[0m" : text;
        }
    }

    public Cell {
        text = Terminal.safe(text);
    }

    public static Cell plain(String text) {
        return Tone.PLAIN.of(text);
    }

    public static Cell faint(String text) {
        return Tone.FAINT.of(text);
    }
}

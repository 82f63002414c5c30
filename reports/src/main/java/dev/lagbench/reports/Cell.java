package dev.lagbench.reports;

/** A piece of the summary. All text passes through here, so none can carry an escape to the terminal. */
record Cell(String text, Tone tone) {
    static final Cell EMPTY = plain("");

    /** How a cell stands out, as an ANSI graphic rendition. */
    enum Tone {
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

        Cell of(String text) {
            return new Cell(text, this);
        }

        String paint(String text, boolean colour) {
            return colour && this != PLAIN && !text.isEmpty() ? "\033[" + code + "m" + text + "\033[0m" : text;
        }
    }

    Cell {
        text = Terminal.safe(text);
    }

    static Cell plain(String text) {
        return Tone.PLAIN.of(text);
    }

    static Cell faint(String text) {
        return Tone.FAINT.of(text);
    }
}

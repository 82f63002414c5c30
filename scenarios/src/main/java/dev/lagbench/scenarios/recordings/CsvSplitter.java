package dev.lagbench.scenarios.recordings;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;

/** Hands rows to the CSV parser one at a time, so that titles and comments can be left out and errors name a line. */
final class CsvSplitter extends Reader {
    private static final Pattern SPACES = Pattern.compile("[ \\t]+");

    private final char separator;
    private final Iterator<CsvRecord> records;
    private Reader row = Reader.nullReader();

    /** A space stands for any run of spaces and tabs. */
    CsvSplitter(char separator) {
        this.separator = separator;
        records = CsvReader.builder()
                .fieldSeparator(separator)
                .skipEmptyLines(false)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .trimWhitespacesAroundQuotes(separator != ' ' && separator != '\t')
                .ofCsvRecord(this)
                .iterator();
    }

    /** The cells of a lone line, or none if its quotes are not closed. */
    static List<String> split(String line, char separator) {
        return new CsvSplitter(separator).cells(line);
    }

    List<String> cells(String line) {
        row = new StringReader((separator == ' ' ? SPACES.matcher(line.strip()).replaceAll(" ") : line) + "\n");
        try {
            List<String> cells = new ArrayList<>(records.next().getFields());
            cells.replaceAll(String::strip);
            return cells;
        } catch (CsvParseException | UncheckedIOException unclosed) {
            return List.of();
        }
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        int read = row.read(buffer, offset, length);
        if (read < 0) {
            throw new IOException("the row ends inside quotes");
        }
        return read;
    }

    @Override
    public void close() {}
}

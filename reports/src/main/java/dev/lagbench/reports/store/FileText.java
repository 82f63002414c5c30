package dev.lagbench.reports.store;

import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.Map;

/** The text of a file, which may be too large to hold at once. */
public interface FileText {
    void writeTo(Writer out) throws IOException;

    static Map<String, FileText> each(Map<String, String> texts) {
        Map<String, FileText> files = new LinkedHashMap<>();
        texts.forEach((name, text) -> files.put(name, out -> out.write(text)));
        return files;
    }
}

package dev.lagbench.reports.store;

import dev.lagbench.reports.json.ReportJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;

/** The results folder of {@code compare}, {@code tune} or {@code hunt}, whose files are named after the command. */
public enum CommandFolder {
    COMPARE("compare", "json csv md html"),
    TUNE("tune", "json html"),
    HUNT("hunt", "json yaml");

    private final String command;
    private final String extensions;

    CommandFolder(String command, String extensions) {
        this.command = command;
        this.extensions = extensions;
    }

    /** Finds, before anything runs, what would stop the folder from being written. */
    public void check(Path out, String name) throws IOException {
        ResultsFolder.check(out, List.of(name + " " + command));
    }

    /** Writes texts, by extension, in place of an earlier result, and returns their folder. */
    public Path write(Path out, String name, Map<String, FileText> texts) throws IOException {
        Map<String, FileText> files = new TreeMap<>();
        texts.forEach((extension, text) -> files.put(command + "." + extension, text));
        return ResultsFolder.replace(out, name + " " + command, files);
    }

    /** The files that one of these commands wrote to a folder; none if none did. */
    static Set<String> filesIn(Path folder) throws IOException {
        Set<String> files = new HashSet<>();
        for (CommandFolder kind : values()) {
            if (kind.wrote(folder.resolve(kind.command + ".json"))) {
                for (String extension : kind.extensions.split(" ", -1)) {
                    files.add(kind.command + "." + extension);
                }
            }
        }
        return files;
    }

    private boolean wrote(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (JsonParser json = ReportJson.FACTORY.createParser(ObjectReadContext.empty(), Files.newInputStream(file))) {
            json.nextToken();
            return "format".equals(json.nextName())
                    && json.nextIntValue(0) > 0
                    && "command".equals(json.nextName())
                    && command.equals(json.nextStringValue());
        } catch (JacksonException notJson) {
            return false;
        }
    }
}

package dev.lagbench.scenarios;

import dev.lagbench.settings.Origin;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.mozilla.universalchardet.ReaderFactory;

/** Where the text of one scenario comes from. */
public sealed interface Source {
    /** The size limit of a scenario, in bytes. */
    int LARGEST = 1_000_000;

    /** What messages call it, and what a user types to run it again. */
    String label();

    /** The scenario's name where it gives none. */
    String defaultName();

    String text();

    /** A file. */
    record File(Path path) implements Source {
        @Override
        public String label() {
            return path.toString();
        }

        @Override
        public String defaultName() {
            return String.valueOf(path.getFileName()).replaceFirst("(?i)(?<=.)\\.(ya?ml|json)$", "");
        }

        @Override
        public String text() {
            try (InputStream in = Files.newInputStream(path)) {
                return decode(label(), in);
            } catch (IOException failure) {
                throw unreadable(label(), failure);
            }
        }
    }

    /** One of the scenarios that ship with the bench. */
    record Bundled(String name) implements Source {
        @Override
        public String label() {
            return name;
        }

        @Override
        public String defaultName() {
            return name;
        }

        @Override
        public String text() {
            return Library.resource("library/" + name + ".yaml");
        }

        /** What it teaches: its first line, which is a comment. */
        public String description() {
            return text().lines().findFirst().orElse("").replaceFirst("^#\\s*", "");
        }
    }

    /** Text that a program holds. Paths in it are relative to the working folder. */
    record Text(String label, String text) implements Source {
        @Override
        public String defaultName() {
            return label;
        }
    }

    private static String decode(String label, InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(LARGEST + 1);
        if (bytes.length > LARGEST) {
            throw new BadScenario(Origin.of(label), "too large for a scenario; the limit is 1MB");
        }
        try (Reader reader = ReaderFactory.createBufferedReader(bytes, StandardCharsets.UTF_8)) {
            StringWriter text = new StringWriter();
            reader.transferTo(text);
            return text.toString();
        } catch (IllegalArgumentException unknownEncoding) {
            throw new BadScenario(Origin.of(label), "cannot read its encoding; save the file as UTF-8 text");
        }
    }

    /** The error for a file or folder that the system would not read. */
    static BadScenario unreadable(String label, IOException failure) {
        String reason = failure instanceof AccessDeniedException ? "permission denied" : failure.getMessage();
        return new BadScenario(Origin.of(label), "cannot be read: " + reason);
    }
}

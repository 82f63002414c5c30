package dev.lagbench.reports.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtomicWriterTest {
    @TempDir
    Path folder;

    @Test
    void aFileIsReplacedOnlyByACommit() throws IOException {
        Path file = Files.writeString(folder.resolve("a"), "old");
        try (AtomicWriter abandoned = AtomicWriter.underLock(file)) {
            abandoned.write("half");
        }
        assertThat(file).hasContent("old");
        assertThat(Folders.entriesOf(folder)).containsExactly(file);
    }

    @Test
    void writersWithoutALockSurviveEachOtherAndARecovery() throws IOException {
        Path file = folder.resolve("a");
        try (AtomicWriter first = AtomicWriter.withoutLock(file);
                AtomicWriter second = AtomicWriter.withoutLock(file)) {
            try (OutputStream one = first.open();
                    OutputStream two = second.open()) {
                one.write('1');
                two.write('2');
            }
            AtomicWriter.recoverAll(folder);
            assertThat(first.commit()).hasContent("1");
            assertThat(second.commit()).hasContent("2");
        }
        assertThat(Folders.entriesOf(folder)).containsExactly(file);
    }

    @Test
    void aFileNeverTakesThePlaceOfAFolder() throws IOException {
        Path mine = Files.writeString(Files.createDirectory(folder.resolve("a")).resolve("mine"), "kept");
        try (AtomicWriter writer = AtomicWriter.underLock(folder.resolve("a"))) {
            writer.write("new");
            assertThatThrownBy(writer::commit).isInstanceOf(IOException.class);
        }
        assertThat(mine).hasContent("kept");
    }
}

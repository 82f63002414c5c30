package dev.lagbench.programs.virtual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import org.junit.jupiter.api.Test;

class NativeLibraryTest {
    /** A library with a file left out would still link, and leave those calls on the real clock. */
    @Test
    void everySourceIsBuilt() {
        assertThat(new File("src/main/resources/dev/lagbench/programs/virtual/native").list())
                .containsExactlyInAnyOrderElementsOf(NativeLibrary.SOURCES);
    }
}

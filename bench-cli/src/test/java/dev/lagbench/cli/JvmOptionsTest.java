package dev.lagbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class JvmOptionsTest {
    /** The JVM passes over a name that it does not know, so a rename would cost speed in silence. */
    @Test
    void eachMethodThatTheJitIsToldOfExists() throws Exception {
        String options = Files.readString(Path.of("src/main/dist/lib/jvm.options"));
        List<MatchResult> named = Pattern.compile("inline,(\\S+)::(\\w+)")
                .matcher(options)
                .results()
                .toList();
        assertThat(named).isNotEmpty();
        for (MatchResult method : named) {
            assertThat(Class.forName(method.group(1)).getDeclaredMethods())
                    .extracting(Method::getName)
                    .contains(method.group(2));
        }
    }
}

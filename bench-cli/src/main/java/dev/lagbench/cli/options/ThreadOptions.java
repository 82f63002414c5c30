package dev.lagbench.cli.options;

import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** How many runs are played at once. */
public final class ThreadOptions {
    private static final int MOST = 1024;

    @Option(
            names = "--threads",
            paramLabel = "N",
            order = 20,
            converter = ThreadCount.class,
            description = "How many runs to play at once; it never changes a result. Default: one for each core.")
    public int threads = Runtime.getRuntime().availableProcessors();

    /** Reads a number of threads. */
    static final class ThreadCount implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            int count = text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : 0;
            if (count < 1 || count > MOST) {
                throw new TypeConversionException("expected a whole number from 1 to " + MOST + ", not '" + text + "'");
            }
            return count;
        }
    }
}

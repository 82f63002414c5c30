package dev.lagbench.cli.options;

import dev.lagbench.analysis.stats.Statistics;
import dev.lagbench.exec.Runner;
import dev.lagbench.explain.Counterfactual;
import dev.lagbench.programs.ProgramRuns;
import dev.lagbench.programs.virtual.VirtualClock;
import dev.lagbench.reports.document.Figures;
import dev.lagbench.reports.document.Terminal;
import dev.lagbench.reports.store.AtomicWriter;
import dev.lagbench.results.Results;
import dev.lagbench.scenario.Scenario;
import dev.lagbench.settings.BadValue;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What {@code bench explain} can do because it plays a run again. */
public final class ReplayOptions {
    /** As the first four bytes of one of our captures. */
    private static final byte[] PCAP = {0x4d, 0x3c, (byte) 0xb2, (byte) 0xa1};

    @Option(
            names = "--without",
            paramLabel = "FAULT",
            order = 8,
            description = "Test a suspected cause: play the run without it, such as timeline.2, loss or loss@12s..13s.")
    @Nullable
    String without;

    @Option(
            names = "--pcap",
            paramLabel = "FILE",
            order = 29,
            description = "Also write what crossed the links of programs, for Wireshark.")
    @Nullable
    Path pcap;

    /** Refuses, before anything plays, what this scenario cannot do. Null stands for a saved recording. */
    public void check(@Nullable Scenario scenario) throws IOException {
        if ((without != null || pcap != null) && (scenario == null || !scenario.repeatable())) {
            throw new IOException(
                    "--without and --pcap play the run again, which takes a scenario on the virtual clock");
        }
        if (pcap != null && scenario != null && !(scenario.model() instanceof ProgramRuns)) {
            throw new IOException("--pcap is for 'programs'; the messages of simulated netcode have no bytes");
        }
        if (pcap != null && Files.exists(pcap) && !isCapture(pcap)) {
            throw new IOException(
                    "'" + pcap + "' exists and is not a capture, so it was left alone; choose another name");
        }
    }

    private static boolean isCapture(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return Arrays.equals(in.readNBytes(PCAP.length), PCAP);
        }
    }

    /** The scenario to explain. */
    public Scenario applyTo(Scenario scenario) throws IOException {
        try {
            return without == null ? scenario : Counterfactual.without(scenario, without);
        } catch (BadValue bad) {
            throw new IOException("--without: " + bad.getMessage(), bad);
        }
    }

    public void capture(Scenario scenario, int run) throws IOException {
        if (pcap != null
                && scenario.model() instanceof ProgramRuns programs
                && programs.clock() instanceof VirtualClock clock) {
            try (AtomicWriter writer = AtomicWriter.withoutLock(pcap)) {
                try (OutputStream out = new BufferedOutputStream(writer.open())) {
                    clock.capture(programs.programs(), scenario, run, out);
                }
                writer.commit();
            }
        }
    }

    /** A sentence that sets the run without the fault beside the run with it; empty where none was taken out. */
    public Optional<String> contrast(Scenario original, int run, Results played) {
        if (without == null) {
            return Optional.empty();
        }
        Results with = new Runner(original).play(run);
        Statistics before = new Statistics(with.total());
        Statistics after = new Statistics(played.total());
        List<String> changes = original.catalog().faults().stream()
                .filter(fault -> before.count(fault) != after.count(fault))
                .map(fault -> fault.name() + " went from " + Figures.total(before, fault) + " to "
                        + Figures.total(after, fault))
                .collect(Collectors.toList());
        if (with.violations().isEmpty() != played.violations().isEmpty()) {
            changes.add(0, played.violations().isEmpty() ? "no invariant broke" : "an invariant broke");
        }
        return Optional.of("Without " + Terminal.safe(without) + ", "
                + (changes.isEmpty() ? "this run has just as many faults" : String.join("; ", changes)) + ".");
    }
}

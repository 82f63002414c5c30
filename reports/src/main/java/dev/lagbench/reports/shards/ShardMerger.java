package dev.lagbench.reports.shards;

import dev.lagbench.analysis.expect.ReportSpec;
import dev.lagbench.analysis.expect.ScenarioReport;
import dev.lagbench.explain.story.Story;
import dev.lagbench.results.Results;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** The shards of one plan, added up as they are read. */
public final class ShardMerger {
    private static final int MOST_LISTED = 10;

    private final ShardFile first;
    private final List<Results> sums;
    private final List<Optional<Story>> recorded;
    private final Map<Integer, Path> seen = new HashMap<>();
    /** That of shard 1 once it is read, so that the paths shown do not depend on the order of reading. */
    private ShardPlan plan;

    ShardMerger(ShardFile first) {
        this.first = first;
        this.plan = first.plan();
        this.sums = new ArrayList<>(first.results());
        this.recorded = new ArrayList<>(first.recorded());
        seen.put(first.shard().index(), first.path());
    }

    public ShardPlan plan() {
        return plan;
    }

    public List<Results> results() {
        return Collections.unmodifiableList(sums);
    }

    /** The report of each case, as one process would have made it. */
    public List<ScenarioReport> reports() {
        return IntStream.range(0, sums.size())
                .mapToObj(i -> plan().cases().get(i).spec().report(sums.get(i)))
                .toList();
    }

    /** For each case, the run that its page shows. Only in a comparison may there be none. */
    public List<Optional<Story>> recorded() {
        return Collections.unmodifiableList(recorded);
    }

    /** Whether the file plays any scenario of this pile, so that it either belongs here or is a mistake. */
    boolean claims(ShardFile file) {
        return !Collections.disjoint(Set.copyOf(plan().names()), file.plan().names());
    }

    void add(ShardFile file) throws IOException {
        if (file.shard().count() != first.shard().count()) {
            throw mismatch(file, "one is shard " + first.shard() + " and the other " + file.shard());
        }
        if (file.plan().compares() != plan.compares()) {
            throw mismatch(file, "one is from 'bench run' and the other from 'bench compare'");
        }
        if (!file.plan().names().equals(plan().names())) {
            throw mismatch(file, "they play different lists of scenarios");
        }
        if (!file.written().equals(first.written())) {
            throw mismatch(file, whatDiffers(file));
        }
        Path earlier = seen.putIfAbsent(file.shard().index(), file.path());
        if (earlier != null) {
            throw new IOException("shard " + file.shard() + " of " + plan().title() + " is repeated: " + earlier
                    + " and " + file.path());
        }
        if (file.shard().index() == 1) {
            plan = file.plan();
        }
        for (int i = 0; i < sums.size(); i++) {
            sums.set(i, sums.get(i).plus(file.results().get(i)));
            // The cases of a comparison all show the worst run of the first.
            int leader = plan.compares() ? 0 : i;
            if (sums.get(leader)
                    .worst()
                    .overall()
                    .equals(file.results().get(leader).worst().overall())) {
                recorded.set(i, file.recorded().get(i));
            }
        }
    }

    void requireWhole() throws IOException {
        int count = first.shard().count();
        int missing = count - seen.size();
        if (missing > 0) {
            String listed = IntStream.rangeClosed(1, count)
                    .filter(index -> !seen.containsKey(index))
                    .limit(MOST_LISTED)
                    .mapToObj(index -> index + "/" + count)
                    .collect(Collectors.joining(", "));
            throw new IOException(plan().title() + " is missing " + (missing == 1 ? "shard " : "shards ") + listed
                    + (missing > MOST_LISTED ? " and " + (missing - MOST_LISTED) + " others" : ""));
        }
        for (int i = 0; i < sums.size(); i++) {
            ReportSpec spec = plan().cases().get(i).spec();
            Results sum = sums.get(i);
            if (!spec.groups().stream()
                    .map(group -> sum.groups().get(group.name()))
                    .allMatch(batches -> batches != null && batches.runs() == spec.runs())) {
                throw new IOException("the shards of '" + spec.name() + "' are corrupt: they do not add up to its "
                        + spec.runs() + " runs; play them again");
            }
        }
    }

    private IOException mismatch(ShardFile file, String why) {
        return new IOException(first.path() + " and " + file.path() + " do not match: " + why
                + ". Every shard needs the same command and files; remove any that are left from another");
    }

    private String whatDiffers(ShardFile file) {
        List<ShardPlan.PlannedCase> theirs = file.plan().cases();
        if (theirs.size() != plan().cases().size()) {
            return "one has " + plan().cases().size() + " cases and the other " + theirs.size();
        }
        for (int i = 0; i < theirs.size(); i++) {
            String settings = "/cases/" + i + "/spec/settings";
            JsonNode mine = first.written().at(settings);
            String name = theirs.get(i).spec().name();
            if (!mine.equals(file.written().at(settings))) {
                return "in '" + name + "', "
                        + difference("", mine, file.written().at(settings));
            }
            if (!theirs.get(i).code().equals(plan().cases().get(i).code())) {
                return "they played different sources of your own game or netcode";
            }
            if (!theirs.get(i).recordings().equals(plan().cases().get(i).recordings())) {
                return "in '" + name + "', a recording has the same name but not the same content";
            }
        }
        return "they come from different commands, or from different builds of a model or game";
    }

    /** The first setting that differs, by its dotted path. */
    private static String difference(String path, JsonNode one, JsonNode other) {
        String prefix = path.isEmpty() ? "" : path + ".";
        if (one.isObject() && other.isObject()) {
            Set<String> keys = new LinkedHashSet<>(one.propertyNames());
            keys.addAll(other.propertyNames());
            for (String key : keys) {
                if (!one.path(key).equals(other.path(key))) {
                    return difference(prefix + key, one.path(key), other.path(key));
                }
            }
        } else if (one.isArray() && other.isArray()) {
            for (int i = 0; i < Math.max(one.size(), other.size()); i++) {
                if (!one.path(i).equals(other.path(i))) {
                    return difference(prefix + (i + 1), one.path(i), other.path(i));
                }
            }
        }
        return path + " is " + shown(one) + " in one and " + shown(other) + " in the other";
    }

    private static String shown(JsonNode value) {
        return value.isMissingNode() ? "not set" : value.isString() ? value.stringValue() : value.toString();
    }
}

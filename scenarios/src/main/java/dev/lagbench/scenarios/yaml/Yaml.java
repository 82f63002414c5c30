package dev.lagbench.scenarios.yaml;

import dev.lagbench.scenarios.BadScenario;
import dev.lagbench.settings.Names;
import dev.lagbench.settings.Origin;
import dev.lagbench.settings.Tree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/**
 * Turns YAML into a {@link Tree}. It builds from the parser's events, so that a limit stops the work as it is passed.
 * A repeated key stays in the tree, for its block to report along with every other problem.
 */
public final class Yaml {
    public static final int DEEPEST = 32;
    static final int MOST_VALUES = 200_000;
    private static final Set<String> NULLS = Set.of("~", "null", "Null", "NULL");

    /** What an alias stands for, and what it adds to the count of values and to the depth. */
    private record Anchored(Tree tree, int values, int height) {}

    private final Iterator<Event> events;
    private final BiFunction<Integer, Integer, Origin> places;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private int values;
    private int deepest;

    private Yaml(String text, BiFunction<Integer, Integer, Origin> places) {
        // One buffer for the whole text: the parser copies its buffer each time it refills within a long value.
        LoadSettings settings =
                LoadSettings.builder().setBufferSize(text.length() + 1).build();
        this.events = new Parse(settings).parseString(text).iterator();
        this.places = places;
    }

    /** The one document of a file. */
    public static Tree document(String source, String text) {
        List<String> lines = text.lines().toList();
        return parse(
                        text,
                        (line, column) ->
                                new Origin(source, line + 1, column + 1, line < lines.size() ? lines.get(line) : ""))
                .orElseThrow(() -> new BadScenario(
                        Origin.of(source),
                        "the file has no settings; 'bench new FILE' writes a scenario to start from"));
    }

    /** A value from the command line, every part of which has the same origin. */
    public static Tree value(Origin origin, String text) {
        return parse(text, (line, column) -> origin).orElse(new Tree.Text("", origin));
    }

    private static Optional<Tree> parse(String text, BiFunction<Integer, Integer, Origin> places) {
        try {
            return new Yaml(text, places).onlyDocument();
        } catch (MarkedYamlEngineException bad) {
            throw SyntaxErrors.explain(bad, places);
        } catch (ReaderException bad) {
            int at = Math.max(0, text.indexOf(bad.getCodePoint()));
            List<String> before = (text.substring(0, at) + "^").lines().toList();
            throw new BadScenario(
                    places.apply(
                            before.size() - 1, before.get(before.size() - 1).length() - 1),
                    "the character U+%04X cannot stand in YAML; save the file as UTF-8 text"
                            .formatted(bad.getCodePoint()));
        } catch (YamlEngineException | IllegalArgumentException bad) {
            throw new BadScenario(places.apply(0, 0), "not valid YAML: " + bad.getMessage());
        }
    }

    private Optional<Tree> onlyDocument() {
        Optional<Tree> found = Optional.empty();
        while (events.hasNext()) {
            if (events.next() instanceof NodeEvent start) {
                Tree tree = node(start, 1);
                if (tree instanceof Tree.Text text && text.text().isEmpty()) {
                    continue;
                }
                if (found.isPresent()) {
                    throw new BadScenario(
                            tree.origin(),
                            "a second document starts here, after '---'; keep one scenario in each file");
                }
                found = Optional.of(tree);
            }
        }
        return found;
    }

    private Tree node(NodeEvent event, int depth) {
        Mark mark = event.getStartMark().orElseThrow();
        Origin origin = places.apply(mark.getLine(), mark.getColumn());
        if (event instanceof AliasEvent alias) {
            return aliased(alias.getAlias().getValue(), origin, depth);
        }
        Optional<String> anchor = event.getAnchor().map(Anchor::getValue);
        anchor.ifPresent(anchors::remove);
        int valuesBefore = values;
        int deepestBefore = deepest;
        deepest = 0;
        count(1, depth, origin);
        Tree tree;
        if (event instanceof ScalarEvent scalar) {
            tree = new Tree.Text(
                    scalar.isPlain() && NULLS.contains(scalar.getValue()) ? "" : scalar.getValue(), origin);
        } else {
            tree = event.getEventId() == Event.ID.SequenceStart ? items(origin, depth) : keys(origin, depth);
        }
        anchor.ifPresent(name -> anchors.put(name, new Anchored(tree, values - valuesBefore, deepest - depth)));
        deepest = Math.max(deepest, deepestBefore);
        return tree;
    }

    private Tree aliased(String name, Origin origin, int depth) {
        Anchored anchored = anchors.get(name);
        if (anchored == null) {
            throw new BadScenario(
                    origin,
                    "the alias *" + name + " needs an anchor &" + name
                            + " that ends before it; it cannot stand inside its own anchor");
        }
        count(anchored.values(), depth + anchored.height(), origin);
        return anchored.tree();
    }

    private void count(int more, int depth, Origin origin) {
        values += more;
        deepest = Math.max(deepest, depth);
        if (depth > DEEPEST) {
            throw new BadScenario(origin, "nested too deeply; the limit is " + DEEPEST + " levels");
        }
        if (values > MOST_VALUES) {
            throw new BadScenario(origin, "too many values, with aliases expanded; the limit is " + MOST_VALUES);
        }
    }

    private Tree items(Origin origin, int depth) {
        List<Tree> items = new ArrayList<>();
        while (events.next() instanceof NodeEvent item) {
            items.add(node(item, depth + 1));
        }
        return new Tree.Items(items, origin);
    }

    private Tree keys(Origin origin, int depth) {
        List<Tree.Entry> entries = new ArrayList<>();
        List<Tree> merged = new ArrayList<>();
        while (events.next() instanceof NodeEvent start) {
            Tree key = node(start, depth + 1);
            if (!(key instanceof Tree.Text name)) {
                throw new BadScenario(key.origin(), "a key must be a single word, not a list or a block");
            }
            // Keys match whatever their spacing, so this one would be read a level too high.
            if (name.text().matches("(?s)\\h.*")) {
                throw new BadScenario(name.origin(), SyntaxErrors.ODD_SPACE);
            }
            Tree value = node((NodeEvent) events.next(), depth + 1);
            if (!name.text().equals("<<")) {
                entries.add(new Tree.Entry(name.text(), name.origin(), value));
            } else if (merged.isEmpty()) {
                merged.addAll(value instanceof Tree.Items list ? list.items() : List.of(value));
            } else {
                throw new BadScenario(name.origin(), "'<<' is given twice; write <<: [*first, *second]");
            }
        }
        return new Tree.Keys(merged.isEmpty() ? entries : merge(entries, merged), origin);
    }

    /** A block's own keys win over merged ones, and an earlier merged block over a later one. */
    private static List<Tree.Entry> merge(List<Tree.Entry> own, List<Tree> merged) {
        List<Tree.Entry> entries = new ArrayList<>(own);
        Set<String> taken = new HashSet<>();
        own.forEach(entry -> taken.add(Names.fold(entry.key())));
        for (Tree tree : merged) {
            if (!(tree instanceof Tree.Keys keys)) {
                throw new BadScenario(tree.origin(), "'<<' takes a block of keys, or a list of them");
            }
            keys.entries().stream()
                    .filter(entry -> !taken.contains(Names.fold(entry.key())))
                    .forEach(entries::add);
            keys.entries().forEach(entry -> taken.add(Names.fold(entry.key())));
        }
        return entries;
    }
}

package dev.lagbench.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lagbench.link.config.Network;
import dev.lagbench.settings.Origin;
import dev.lagbench.settings.Problem;
import dev.lagbench.settings.Reading;
import dev.lagbench.settings.Tree;
import dev.lagbench.settings.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;

/** Reads networks from YAML's flow style, without its outer braces. */
public final class Networks {
    private static final Origin HERE = Origin.of("test");

    private Networks() {}

    /** Each layer over the last. */
    public static Network of(String... layers) {
        Reading reading = new Reading(60);
        Network network = read(reading, layers);
        assertThat(reading.problems()).isEmpty();
        return network;
    }

    public static List<String> problems(String... layers) {
        Reading reading = new Reading(60);
        Network.TYPE.validate(read(reading, layers), reading);
        return reading.problems().stream().map(Problem::message).toList();
    }

    /** What a report would hold, in the form that {@link #of} takes. */
    public static String written(Type<Network> type, Network network) {
        String text = type.write(network).toString().replace("=", ": ");
        return text.substring(1, text.length() - 1);
    }

    private static Network read(Reading reading, String... layers) {
        Network network = Network.NONE;
        for (String layer : layers) {
            String text = layer.equals("off") ? layer : "{" + layer + "}";
            Deque<String> tokens = Arrays.stream(text.split("[:,]|(?<=[{}])|(?=[{}])"))
                    .map(String::strip)
                    .filter(token -> !token.isEmpty())
                    .collect(Collectors.toCollection(ArrayDeque::new));
            network = Network.TYPE.layer(network, Network.TYPE.read(tree(tokens), reading));
        }
        return network;
    }

    private static Tree tree(Deque<String> tokens) {
        String token = tokens.remove();
        if (!token.equals("{")) {
            return new Tree.Text(token, HERE);
        }
        List<Tree.Entry> entries = new ArrayList<>();
        for (String key = tokens.remove(); !key.equals("}"); key = tokens.remove()) {
            entries.add(new Tree.Entry(key, HERE, tree(tokens)));
        }
        return new Tree.Keys(entries, HERE);
    }
}
